#include "grader/source/edits/hints.h"

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::source::editing {
namespace {

// Pieces of it go into the source, which must stay UTF-8 to be shown and patched.
std::string start_as_text(std::string_view bytes) {
  constexpr size_t kMostBytes = 2000;
  return valid_utf8(bytes.substr(0, kMostBytes));
}

void compare_numbers(std::string_view printed, std::string_view expected, Hints& hints) {
  const std::optional<double> got = parse_number(printed);
  const std::optional<double> wanted = parse_number(expected);
  if (!got || !wanted) return;
  hints.off_by_one |= std::abs(*got - *wanted) == 1;
  hints.fraction |= printed.find_first_of(".eE") != printed.npos && parse_integer(expected);
  hints.imprecise |= std::abs(*got - *wanted) <= 0.01 * std::max(std::abs(*wanted), 1.0) &&
                     (!parse_integer(expected) || !parse_integer(printed));
  hints.overflow |= std::abs(*wanted) > INT32_MAX || (*got < -1e6 && *wanted >= 0);
  for (const int64_t modulus : {998'244'353, 1'000'000'007}) {
    const auto real = static_cast<double>(modulus);
    const bool unreduced = *got >= real || *got < 0;
    const bool congruent = std::abs(*got) > 1e15 || std::fmod(*got - *wanted, real) == 0;
    if (unreduced && congruent && 0 <= *wanted && *wanted < real &&
        std::ranges::count(hints.moduli, modulus) == 0)
      hints.moduli.push_back(modulus);
  }
}

void note_input(std::string_view token, Hints& hints) {
  constexpr size_t kMostWords = 24;
  if (const std::optional<double> number = parse_number(token)) {
    hints.overflow |= std::abs(*number) > INT32_MAX;
  } else if (hints.input_words.size() < kMostWords && !contains(hints.input_words, token)) {
    hints.input_words.emplace_back(token);
  }
}

void compare_outputs(const Symptom& symptom, Hints& hints) {
  const std::vector<std::string_view> got = split_tokens(symptom.output);
  const std::vector<std::string_view> wanted = split_tokens(symptom.expected);
  hints.surplus |= got.size() > wanted.size();
  hints.spacing |= got == wanted;
  hints.brackets |= symptom.output.find_first_of("[({") != std::string::npos &&
                    symptom.expected.find_first_of("[({") == std::string::npos;
  const auto [left, right] = std::ranges::mismatch(got, wanted);
  if (left != got.end() && right != wanted.end()) compare_numbers(*left, *right, hints);
}

}  // namespace

Hints::Hints(const std::vector<Symptom>& all) {
  constexpr size_t kMostSymptoms = 8;
  constexpr size_t kMostWords = 6;
  constexpr size_t kLongestWord = 60;
  for (size_t i = 0; i < std::min(all.size(), kMostSymptoms); ++i) {
    const Symptom& symptom = all[i];
    crashed |= symptom.crashed;
    timed_out |= symptom.timed_out;
    const std::string input = start_as_text(symptom.input);
    for (const std::string_view token : split_tokens(input)) note_input(token, *this);
    if (symptom.crashed || symptom.timed_out) continue;
    compare_outputs(symptom, *this);
    symptoms.push_back(
        {.output = start_as_text(symptom.output), .expected = start_as_text(symptom.expected)});
    for (const std::string_view line : split_lines(symptoms.back().expected)) {
      if (!line.empty() && line.size() <= kLongestWord && words.size() < kMostWords &&
          line.find_first_of("0123456789") == line.npos && !contains(words, line))
        words.emplace_back(line);
    }
  }
}

double Hints::bias(Edit::Kind kind) const {
  if (kind == kText && spacing) return weight::kIfSpacingShown;
  if (kind == kOffByOne && off_by_one) return weight::kIfOffByOneShown;
  if (kind == kRemainder && !moduli.empty()) return weight::kIfModulusShown;
  if (kind == kWiderType && overflow) return weight::kIfOverflowShown;
  return kind == kArraySize && crashed ? weight::kIfCrashShown : 0;
}

}  // namespace grader::source::editing
