#include "grader/oracle/wording/respelling.h"

#include <algorithm>
#include <cctype>

#include "grader/base/text.h"

namespace grader::oracle {
namespace {

constexpr size_t kLongestPhrase = 200;

std::vector<std::string> words_in(const Atoms& phrase) {
  std::vector<std::string> words;
  for (const Atom& atom : phrase) {
    if (atom.is_word()) words.push_back(lower_case(atom.text));
  }
  return words;
}

bool differs_by_slips(const std::vector<std::string>& printed,
                      const std::vector<std::string>& wanted) {
  return join(printed, "") == join(wanted, "") || std::ranges::equal(printed, wanted, is_slip);
}

class Respeller {
 public:
  Respeller(const AnswerStudy& study, const Case& test)
      : study_(study), input_(lower_case(test.input)) {}

  Respelling distance(const Atoms& printed, const Atoms& wanted) const {
    if (printed == wanted) return Respelling::kSame;
    if (!has_harmless_marks(printed, wanted)) return Respelling::kWrong;
    const std::vector<std::string> words = words_in(printed);
    const std::vector<std::string> meant = words_in(wanted);
    if (wanted.empty())
      return words.empty() && printed.size() == 1 ? Respelling::kSlip : Respelling::kWrong;
    const std::string text = lower_case(spelling_of(printed));
    const std::string right = lower_case(spelling_of(wanted));
    if (meant.empty() || text.size() > kLongestPhrase || right.size() > kLongestPhrase ||
        !is_fixed(wanted) || !is_nearest(text, wanted))
      return Respelling::kWrong;
    if (differs_by_slips(words, meant)) return Respelling::kSlip;
    const bool has_all =
        std::ranges::all_of(meant, [&](const std::string& word) { return contains(words, word); });
    return has_all || 5 * edit_distance(text, right) <= 2 * std::max(text.size(), right.size())
               ? Respelling::kOtherWords
               : Respelling::kWrong;
  }

 private:
  // A new mark is none that results have, and no sign.
  bool has_harmless_marks(const Atoms& printed, const Atoms& wanted) const {
    return std::ranges::all_of(printed, [&](const Atom& atom) {
      return atom.is_word() || std::ranges::count(wanted, atom) > 0 ||
             (std::ispunct(static_cast<unsigned char>(atom.text[0])) != 0 &&
              (std::ranges::any_of(wanted, &Atom::is_word) ||
               (!study_.is_result_word(atom.text) && atom.text != "-")));
    });
  }

  bool is_fixed(const Atoms& wanted) const {
    const std::vector<std::string> words = words_in(wanted);
    const auto is_copied = [&](const std::string& word) {
      return input_.find(word) != std::string::npos;
    };
    if (std::ranges::all_of(words, is_copied)) return false;
    if (study_.has_few_phrases()) return true;
    const auto known = study_.phrases().find(spelling_of(wanted));
    return known != study_.phrases().end() && known->second > 1 && join(words, "").size() > 1;
  }

  bool is_nearest(const std::string& text, const Atoms& wanted) const {
    const std::string right = spelling_of(wanted);
    const size_t own = edit_distance(text, lower_case(right));
    return std::ranges::all_of(study_.phrases(), [&](const auto& other) {
      return other.first == right || other.first.size() > kLongestPhrase ||
             edit_distance(text, lower_case(other.first)) > own;
    });
  }

  const AnswerStudy& study_;
  const std::string input_;
};

}  // namespace

Respelling respelling_of(const AnswerStudy& study, const Case& test, Stretch answer,
                         Stretch output) {
  const std::vector<Atoms> wanted = phrases_in(answer, false);
  const std::vector<Atoms> printed = phrases_in(output, false);
  if (wanted.size() != printed.size()) return Respelling::kWrong;
  const Respeller respeller(study, test);
  Respelling found = Respelling::kSame;
  for (size_t i = 0; i < wanted.size() && found != Respelling::kWrong; ++i) {
    std::vector<Atoms> lines = phrases_in(wanted[i], true);
    std::vector<Atoms> own = phrases_in(printed[i], true);
    if (lines.size() < 2) {
      lines = {wanted[i]};
      own = {printed[i]};
    }
    if (lines.size() != own.size()) return Respelling::kWrong;
    for (size_t k = 0; k < lines.size() && found != Respelling::kWrong; ++k) {
      found = std::max(found, respeller.distance(own[k], lines[k]));
    }
  }
  return found;
}

}  // namespace grader::oracle
