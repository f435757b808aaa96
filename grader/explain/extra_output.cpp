#include "grader/explain/extra_output.h"

#include <span>
#include <unordered_set>

#include "grader/base/text.h"

namespace grader::explain {
namespace {

constexpr const char* kOutputBefore = "debug-output";
constexpr const char* kOutputAfter = "extra-output";

using Pieces = std::vector<std::string_view>;

Pieces filled_lines(std::string_view text) {
  Pieces lines = split_lines(text);
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  return lines;
}

// The text from the first to the last of `count` pieces at one end, if there are more than that.
std::optional<std::string> end_of(const Pieces& pieces, size_t count, bool last) {
  if (pieces.size() <= count) return std::nullopt;
  const auto part = last ? std::span(pieces).last(count) : std::span(pieces).first(count);
  return std::string(part.front().begin(), part.back().end()) + "\n";
}

std::string without_pieces(std::string_view text, const Pieces& pieces) {
  std::string rest;
  const char* from = text.data();
  for (const std::string_view piece : pieces) {
    rest.append(from, piece.begin());
    from = piece.end() + (piece.end() != text.end() && *piece.end() == ' ' ? 1 : 0);
  }
  rest.append(from, text.end());
  std::string lines;
  for (const std::string_view line : filled_lines(rest)) lines.append(line) += '\n';
  return lines;
}

}  // namespace

bool ExtraOutput::is_named(std::string_view id) {
  return id == kOutputBefore || id == kOutputAfter;
}

// The printed tokens that are neither numbers nor from the input or an answer.
std::vector<std::string_view> ExtraOutput::foreign_words(const WrongAnswer& failure) const {
  Pieces words = split_tokens(failure.output);
  std::erase_if(words, [&](std::string_view word) {
    return word.find_first_not_of("+-.0123456789") == std::string_view::npos
               ? word.find_first_of("0123456789") != std::string_view::npos
               : vocabulary_.contains(word);
  });
  if (words.empty()) return words;
  std::unordered_set<std::string_view> given;
  for (const std::string* text : {&failure.test.input, &failure.answer}) {
    for (const std::string_view token : split_tokens(*text)) given.insert(token);
  }
  std::erase_if(words, [&](std::string_view word) { return given.contains(word); });
  return words;
}

std::optional<std::string> ExtraOutput::kept(Keep keep, const WrongAnswer& failure) const {
  const std::string& output = failure.output;
  const size_t tokens = split_tokens(failure.answer).size();
  if (tokens == 0) return std::nullopt;
  std::string rest;
  switch (keep) {
    case Keep::kLastLines:
    case Keep::kFirstLines:
      return end_of(filled_lines(output), filled_lines(failure.answer).size(),
                    keep == Keep::kLastLines);
    case Keep::kLastTokens:
    case Keep::kFirstTokens:
      return end_of(split_tokens(output), tokens, keep == Keep::kLastTokens);
    case Keep::kAfterPrompt: {
      constexpr const char* kPromptEnds = ":=>?";
      const size_t end = output.find_last_of(kPromptEnds);
      if (end == std::string::npos ||
          failure.answer.find_first_of(kPromptEnds) != std::string::npos)
        return std::nullopt;
      rest = output.substr(end + 1);
      break;
    }
    case Keep::kFamiliarLines:
    case Keep::kFamiliarTokens: {
      Pieces dropped = foreign_words(failure);
      if (dropped.empty()) return std::nullopt;
      if (keep == Keep::kFamiliarLines) {
        Pieces lines;
        auto word = dropped.begin();
        for (const std::string_view line : split_lines(output)) {
          if (word != dropped.end() && word->begin() < line.end()) lines.push_back(line);
          while (word != dropped.end() && word->begin() < line.end()) ++word;
        }
        dropped = std::move(lines);
      }
      rest = without_pieces(output, dropped);
    }
  }
  return split_tokens(rest).size() == tokens ? std::optional(rest) : std::nullopt;
}

std::optional<ExtraOutput> ExtraOutput::find(const CauseEvidence& evidence) {
  constexpr size_t kEnoughAnswers = 3;
  ExtraOutput best;
  best.compared_ = evidence.wrong.size();
  std::set<size_t> line_counts;
  const auto learn = [&](const std::string& answer) {
    line_counts.insert(filled_lines(answer).size());
    for (const std::string_view token : split_tokens(answer)) best.vocabulary_.emplace(token);
  };
  for (const WrongAnswer& failure : evidence.wrong) learn(failure.answer);
  for (const search::LoggedRun* pass : evidence.passes) learn(pass->output);

  for (int way = 0; way < kWays && best.cured_ < best.compared_; ++way) {
    const auto keep = static_cast<Keep>(way);
    size_t cured = 0;
    size_t wordy = 0;
    std::set<std::string_view> answers;
    for (size_t i = 0; i < best.compared_; ++i) {
      const WrongAnswer& failure = evidence.wrong[i];
      const std::optional<std::string> rest = best.kept(keep, failure);
      if (!rest || !evidence.accepts(failure, *rest)) continue;
      ++cured;
      wordy += best.foreign_words(failure).empty() ? 0 : 1;
      answers.insert(failure.answer);
    }
    // Bare values may be a list that runs on too far, unless answers have a fixed number of lines.
    const bool beyond_layout =
        keep <= Keep::kFirstLines && line_counts.size() == 1 && answers.size() >= kEnoughAnswers;
    // Another bug may spoil most of the answers.
    const bool enough = 2 * cured >= best.compared_ || wordy >= kEnoughAnswers;
    if (cured > best.cured_ && enough && (2 * wordy > cured || beyond_layout)) {
      best.keep_ = keep;
      best.cured_ = cured;
    }
  }
  return best.cured_ > 0 ? std::optional(best) : std::nullopt;
}

std::optional<std::string> ExtraOutput::left_out_of(const WrongAnswer& failure) const {
  return kept(keep_, failure);
}

bool ExtraOutput::is_all_that_is_wrong(const Problem& problem, const WrongAnswer& failure) const {
  for (int way = 0; way < kWays; ++way) {
    const std::optional<std::string> rest = kept(static_cast<Keep>(way), failure);
    if (rest && problem.check(failure.test, failure.answer, *rest).accepted) return true;
  }
  return false;
}

Note ExtraOutput::cause(const Problem& problem, const WrongAnswer& failure) const {
  const bool after = keep_ == Keep::kFirstLines || keep_ == Keep::kFirstTokens;
  Phrase words = phrase(
      "The program prints more than the answer. With the extra output left out, the checker "
      "accepts {0} of the {1} failing cases compared. {2}",
      cured_, compared_,
      after ? phrase("Print nothing after the answer.")
            : phrase("Remove debugging prints and input prompts, or send them to stderr."));
  const std::optional<std::string> rest = left_out_of(failure);
  if (rest && !is_all_that_is_wrong(problem, failure)) {
    words = phrase("{0} Here that leaves '{1}', which is wrong too.", words,
                   clip(with_replaced(trim(*rest), "\n", " "), 60));
  }
  return {after ? kOutputAfter : kOutputBefore, words};
}

// The program itself fails wherever it prints more, so it would confirm every pass of ours.
judge::Judgement QuietRunner::judge(const Case& test) {
  judge::Judgement screened = screen(test, 1);
  const bool settled = !screened.failed() || judge::is_overrun(screened.verdict);
  return settled ? screened : quiet(test, program_.judge(test));
}

std::optional<judge::SanitizedRun> QuietRunner::inspect(const Case& test, judge::Fill fill) {
  std::optional<judge::SanitizedRun> seen = program_.inspect(test, fill);
  if (seen) seen->judgement = quiet(test, std::move(seen->judgement));
  return seen;
}

judge::Judgement QuietRunner::quiet(const Case& test, judge::Judgement judgement) const {
  if (judgement.verdict != judge::Verdict::kWA || !judgement.expected) return judgement;
  std::optional<std::string> rest =
      extra_.left_out_of({test, *judgement.expected, judgement.output});
  if (!rest) return judgement;
  Ruling ruling = problem_.check(test, *judgement.expected, *rest);
  judgement.verdict = ruling.accepted ? judge::Verdict::kAC : judge::Verdict::kWA;
  judgement.output = std::move(*rest);
  judgement.kind = std::move(ruling.kind);
  judgement.reason = std::move(ruling.reason);
  judgement.judges_message = std::move(ruling.judges_message);
  return judgement;
}

}  // namespace grader::explain
