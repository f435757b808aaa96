#include "grader/statement/sections.h"

#include <algorithm>
#include <deque>
#include <optional>

#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

enum class Section {
  kStory,
  kInput,
  kConstraints,
  kOutput,
  kExamples,
  kSampleIn,
  kSampleOut,
  kOther
};

struct Heading {
  Section section;
  // What follows its colon.
  std::string_view rest;
  // As "Input format" is, wherever it stands.
  bool is_never_a_sample = false;
};

std::optional<Heading> heading_of(std::string_view line) {
  const auto titled = [](std::string_view words) {
    return Pattern(R"((?i)[\s#*_]*(?:)" + std::string(words) +
                   R"()[\s#]*\d*[\s*_]*(?:copy|복사|コピー)?\s*(?:$|[:：][\s*_]*(.*)))");
  };
  static const std::vector<std::pair<Section, Pattern>> all = {
      {Section::kSampleIn,
       titled(
           R"((?:sample|example) ?input|input (?:example|sample)|예제 ?입력|입력 ?예[시제]|入力例)")},
      {Section::kSampleOut,
       titled(
           R"((?:sample|example|expected) ?output|output (?:example|sample)|예제 ?출력|출력 ?예[시제]|出力例)")},
      {Section::kInput,
       titled("inputs?(?: format| specification| description| data)?|입력(?: 형식)?|入力")},
      {Section::kOutput,
       titled("outputs?(?: format| specification| description| data)?|출력(?: 형식)?|出力")},
      {Section::kConstraints,
       titled("(?:input )?(?:constraint?s?|limits)|제한(?: ?사항)?|제약(?: ?조건)?|制約")},
      {Section::kExamples, titled("examples?|samples?|예제")},
      {Section::kStory,
       titled("(?:problem )?(?:statement|description)|problem|task|문제(?: 설명)?|問題文")},
      {Section::kOther, titled("notes?|hints?|explanation|scoring|subtasks?|partial "
                               "(?:scores?|points)|subscores?|힌트|노트|서브태스크|출처|部分点")}};
  static const Pattern describes(R"((?i)[^:：]*(format|specification|description|형식))");
  for (const auto& [section, pattern] : all) {
    if (const auto match = pattern.at(line))
      return Heading{section, (*match)[1], describes.at(line).has_value()};
  }
  return std::nullopt;
}

class Sorter {
 public:
  void add(const Block& block) {
    if (block.kind == Block::kVerbatim) return add_verbatim(block.text);
    if (block.kind == Block::kHeading) {
      const std::string title = with_replaced(trim(block.text), "\n", " ");
      const std::optional<Heading> heading = heading_of(title);
      // What a subheading introduces there may limit the input.
      if (!heading && (section_ == Section::kInput || section_ == Section::kConstraints)) return;
      return enter(heading.value_or(Heading{Section::kOther}), true);
    }
    may_continue_ = false;
    for (const std::string_view line : split_lines(block.text)) add_line(line);
    if (typed_ && !typed_->empty() && section_ == Section::kSampleOut) typed_ = nullptr;
    if (typed_ && !typed_->empty()) *typed_ += '\n';
  }

  Sections finish() {
    for (size_t i = 0; i < std::min(inputs_.size(), answers_.size()); ++i) {
      if (!trim(inputs_[i]).empty())
        sections_.examples.push_back({as_file(inputs_[i]), as_file(answers_[i])});
    }
    return std::move(sections_);
  }

 private:
  static std::string as_file(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t\n") + 1)) + "\n";
  }

  void enter(const Heading& heading, bool marked_up) {
    Section section = heading.section;
    if (heading.is_never_a_sample) among_examples_ = false;
    if (section == Section::kExamples) among_examples_ = true;
    if (among_examples_ && section == Section::kInput) section = Section::kSampleIn;
    if (among_examples_ && section == Section::kOutput) section = Section::kSampleOut;
    if (section == Section::kConstraints || section == Section::kStory) among_examples_ = false;
    // The title, and any heading within the story.
    if (section == Section::kOther && marked_up && section_ == Section::kStory) return;
    section_ = section;
    typed_ = nullptr;
    if (section != Section::kSampleIn && section != Section::kSampleOut) return;
    typed_ = &(section == Section::kSampleIn ? inputs_ : answers_).emplace_back();
    unfilled_.push_back(typed_);
  }

  // A table puts both headings before both texts.
  void add_verbatim(std::string_view text) {
    if (!unfilled_.empty()) {
      *unfilled_.front() = text;
      unfilled_.pop_front();
      typed_ = nullptr;
    } else if (Sections::Lines* lines = current()) {
      for (const std::string_view line : split_lines(text)) {
        if (!trim(line).empty()) lines->push_back({std::string(line), true});
      }
    }
  }

  void add_line(std::string_view line) {
    static const Pattern button(R"((?i)\s*(copy|복사|コピー)?\s*)");
    if (const auto heading = heading_of(line)) {
      const bool labels_a_fact = !heading->rest.empty() && heading->section > Section::kOutput &&
                                 heading->section != Section::kSampleIn &&
                                 heading->section != Section::kSampleOut;
      const bool names_a_stream = lower_case(heading->rest).starts_with("standard");
      if (!labels_a_fact && !names_a_stream) {
        enter(*heading, false);
        may_continue_ = false;
        line = heading->rest;
      }
    }
    if (button.matches_whole(line)) return;
    if (typed_ != nullptr) return add_typed(line);
    if (Sections::Lines* lines = current()) add_prose(line, *lines);
  }

  // With no markup, only its wording shows where an answer ends and its explanation starts.
  void add_typed(std::string_view line) {
    static const Pattern prose(R"(([A-Za-z]{2,}\W+){3}.*[.:]\s*$|[가-힣ぁ-ん]{2})");
    if (section_ == Section::kSampleOut && !typed_->empty() && prose.find(line) &&
        !prose.find(*typed_)) {
      typed_ = nullptr;
      return;
    }
    typed_->append(line) += '\n';
    unfilled_.clear();
  }

  void add_prose(std::string_view line, Sections::Lines& lines) {
    static const Pattern bullet(
        R"(\s*(?:[-*•・▪◦]\s+(?![\d.]+\s*(?:\^|≤|<|\\l))|- (?=\d+ [≤<])|- )?)");
    static const Pattern unfinished(
        R"((?:(?:^| )[a-z]{3,}| (?:of|is|in|to|a)|[,≤<=(+×가-힣])\s*$)");
    static const Pattern continuation(
        R"(\s*(?:(?:[a-z]{3,}|of|is|in|to|or|on|by|at|as|an)(?![\w_])|[≤<)]|[가-힣]))");
    const std::string_view marker = bullet.at(line).value()[0];
    const bool continues = may_continue_ && trim(marker).empty() &&
                           (continuation.at(line) || (section_ != Section::kConstraints &&
                                                      unfinished.find(lines.back().text)));
    if (!continues) lines.emplace_back();
    lines.back().text.append(continues ? " " : "").append(line.substr(marker.size()));
    may_continue_ = true;
  }

  Sections::Lines* current() {
    switch (section_) {
      case Section::kStory:
        return &sections_.story;
      case Section::kInput:
        return &sections_.input;
      case Section::kConstraints:
        return &sections_.constraints;
      case Section::kOutput:
        return &sections_.output;
      default:
        return nullptr;
    }
  }

  Sections sections_;
  Section section_ = Section::kStory;
  bool among_examples_ = false;
  // The last line was prose of the same paragraph, which may have been wrapped.
  bool may_continue_ = false;
  std::deque<std::string> inputs_;
  std::deque<std::string> answers_;
  // The samples whose heading has come, and the one that plain lines are added to.
  std::deque<std::string*> unfilled_;
  std::string* typed_ = nullptr;
};

}  // namespace

Sections sections_of(const Document& document) {
  Sorter sorter;
  for (const Block& block : document.blocks) sorter.add(block);
  return sorter.finish();
}

}  // namespace grader::statement
