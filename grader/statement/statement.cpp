#include "grader/statement/statement.h"

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/statement/pattern.h"
#include "grader/statement/sentence_reader.h"
#include "grader/statement/template.h"

namespace grader::statement {
namespace {

using Place = SentenceReader::Place;

constexpr size_t kMostProse = 64 << 10;

std::string text_of(const Sections::Lines& lines) {
  std::string text;
  for (const Sections::Line& line : lines) text += line.text + "\n";
  return text;
}

void read_limits_of_running(const Document& document, Statement& statement) {
  static const Pattern time(
      R"((?is)(?:time limit|시간 제한|実行時間制限|時間制限).{0,80}?(\d+(?:,\d{3})*(?:\.\d+)?)\W{0,3})"
      R"((?:(ms|msec|milliseconds?)|s\b|sec|초|秒))");
  static const Pattern memory(
      R"((?is)(?:memory limit|메모리 제한|メモリ制限).{0,120}?(\d+(?:,\d{3})*(?:\.\d+)?)\W{0,3})"
      R"((?:([KMG])i?B|(k|m|g)\w{3}bytes))");
  const auto amount = [](std::string_view digits) {
    return parse_number(with_replaced(digits, ",", "")).value_or(0);
  };
  std::string text;
  for (const Block& block : document.blocks) text += block.text + "\n";
  if (const auto found = time.find(text)) {
    const double seconds = amount((*found)[1]) / ((*found)[2].empty() ? 1 : 1000);
    if (seconds >= 0.001 && seconds <= 3600) statement.time_limit = seconds;
  }
  if (const auto found = memory.find(text)) {
    const std::string unit = lower_case((*found)[2].empty() ? (*found)[3] : (*found)[2]);
    const double size = amount((*found)[1]) * (unit == "k" ? 1.0 / 1024 : unit == "g" ? 1024 : 1);
    if (size >= 1 && size <= 1 << 20) statement.memory_limit_mb = std::llround(size);
  }
}

void read_answer_rule(const Lexemes& sentence, bool is_of_output, Statement& statement) {
  static const Pattern error(
      R"((?i)\berrors?\b|precision|\bdiffer(s|ence)?\b|tolerance|오차|誤差)");
  // A story may have errors and differences of its own.
  static const Pattern of_answers("(?i)absolute|relative|tolerance|precision|오차|誤差");
  static const Pattern small(
      R"((?<!\d)10\^?[{(]?[-−–] ?(\d{1,2})\b|\b1[eE]-(\d{1,2})|\b0\.(0*)1\b)");
  static const Pattern several(
      R"((?i)(multiple|several|many|more than one)\b.{0,90}\b(print|output|choose|accept).{0,30}\bany\b|)"
      R"((multiple|several|many|more than one)\b.{0,90}\bany\b.{0,60}(accepted|correct|will do|fine|ok)|)"
      R"((?<!not |n't |never )(print|output) any\b|)"
      R"((print|output|list).{0,80}\bin any order|any (such|valid|of them|one of them).{0,40}(accepted|correct|will do)|)"
      R"((print|output|find|show) one (such|way|possible|that|of the \w+est)\b|construct one\b|(print|output) your choice|)"
      R"(아무\s?(거나|것이나|순서)|아무 \S+나 |(여러|둘 이상).{0,20}(그중|그 중) 하나|どれを出力|いずれを出力|どれか.{0,6}を出力|どの.{0,12}を出力しても)");
  const std::string text = shown(sentence);
  const bool is_tolerant = error.find(text) && (is_of_output || of_answers.find(text));
  if (const auto found = is_tolerant ? small.find(text) : std::nullopt) {
    const auto exponent = parse_integer((*found)[1].empty() ? (*found)[2] : (*found)[1]);
    statement.tolerance = std::pow(10.0, -exponent.value_or(std::ssize((*found)[3]) + 1));
  }
  if (several.find(text)) statement.allows_several = clip(text, 200);
}

class StatementReader {
 public:
  explicit StatementReader(const Document& document) : sections_(sections_of(document)) {
    static const Pattern raised("[\\^⁰¹²³⁴-⁹]");
    const std::string rules = text_of(sections_.input) + text_of(sections_.constraints);
    const std::string all = text_of(sections_.story) + rules + text_of(sections_.output);
    if (all.size() > kMostProse) throw UsageError("it has over 64 kB of prose; give one problem's");
    static const Pattern interactive(
        R"((?i)\b(is an|an) interactive (problem|task)|인터랙티브 문제|インタラクティブ)");
    statement_.is_interactive = interactive.find(all).has_value();
    lost_powers_ = document.is_plain && !raised.find(all);
    statement_.blocks = document.blocks;
    statement_.examples = sections_.examples;
    read_limits_of_running(document, statement_);
    // A few lines with no heading are taken to describe the input.
    if (trim(rules).empty()) std::swap(sections_.story, sections_.input);
  }

  Statement read() {
    statement_.input.lists_constraints = !sections_.constraints.empty();
    read_input();
    for (const Sections::Line& line : sections_.constraints) {
      for (const Lexemes& sentence : sentences_of(lexed(line)))
        reader_.read(sentence, Place::kConstraints);
    }
    for (const Sections::Lines* lines : {&sections_.story, &sections_.output}) {
      for (const Sections::Line& line : *lines) {
        const Lexemes lexemes = lexed(line);
        add_form(lexemes);
        for (const Lexemes& sentence : sentences_of(lexemes)) {
          reader_.read(sentence, Place::kStory);
          read_answer_rule(sentence, lines == &sections_.output, statement_);
        }
      }
    }
    return std::move(statement_);
  }

 private:
  Lexemes lexed(const Sections::Line& line) {
    Lexemes lexemes = lexemes_of(line.text);
    if (lost_powers_) restore_powers(lexemes, statement_.restored_powers);
    return lexemes;
  }

  // Such as "1 x y: add x to y".
  void add_form(const Lexemes& line) {
    if (line.size() < 2) return;
    const Lexemes head =
        line[0].kind == Lexeme::kLiteral
            ? lexemes_of("$" + line[0].text + "$")
            : Lexemes(line.begin(),
                      std::ranges::find_if(line, [](auto& next) { return next.is(":"); }));
    Lexemes coded = head;
    if (coded.size() < 2 || coded.size() > 20) return;
    if (coded[0].kind == Lexeme::kName) coded[0].kind = Lexeme::kLiteral;
    if (std::optional<Row> form = form_of(coded))
      statement_.input.forms.push_back(std::move(*form));
  }

  void read_input() {
    std::vector<std::vector<Lexemes>> drawings(1);
    std::vector<Lexemes> prose;
    for (const Sections::Line& line : sections_.input) {
      Lexemes lexemes =
          lexemes_of(line.verbatim ? "$" + with_replaced(line.text, "$", "\x01") + "$" : line.text);
      if (lexemes.empty()) continue;
      if (line.verbatim || is_template_line(lexemes)) {
        drawings.back().push_back(std::move(lexemes));
        continue;
      }
      if (!drawings.back().empty()) drawings.emplace_back();
      lexemes = lexed(line);
      add_form(lexemes);
      std::ranges::copy(sentences_of(lexemes), std::back_inserter(prose));
    }
    if (drawings.back().empty()) drawings.pop_back();
    Specification& input = statement_.input;
    input.layout = template_of(drawings);
    const bool drawn = !drawings.empty() && input.lists_constraints;
    for (const std::vector<Lexemes>& drawing : drawings) {
      for (const Lexemes& line : drawing) mention_names(line);
    }
    for (const Lexemes& sentence : prose)
      reader_.read(sentence, drawn ? Place::kStory : Place::kInput);
  }

  // They can still be bound by their order, if the drawing as a whole is not understood.
  void mention_names(const Lexemes& line) {
    if (std::optional<Row> form = form_of(line)) return statement_.input.forms.push_back(*form);
    for (std::span<const Lexeme> rest = line; !rest.empty();) {
      std::span<const Lexeme> after = rest;
      std::optional<Formula> found = take_expression(after);
      if (found && found->is("series")) {
        rest = after;
      } else if (found = take_name(rest); !found) {
        rest = rest.subspan(1);
        continue;
      }
      statement_.input.mentions.push_back({Mention::kValue, *found});
    }
  }

  Sections sections_;
  Statement statement_;
  SentenceReader reader_{statement_.input};
  bool lost_powers_ = false;
};

}  // namespace

Statement read_statement(std::string_view text) {
  return StatementReader(read_document(valid_utf8(text))).read();
}

Specification read_limits(std::string_view text) {
  Specification limits;
  SentenceReader reader(limits);
  const std::string lines = with_replaced(valid_utf8(text), ";", "\n");
  for (const std::string_view line : split_lines(lines)) {
    for (const Lexemes& sentence : sentences_of(lexemes_of(line)))
      reader.read(sentence, Place::kConstraints);
  }
  return limits;
}

}  // namespace grader::statement
