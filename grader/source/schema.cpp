#include "grader/source/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "grader/base/text.h"
#include "grader/source/schema_support.h"
#include "grader/source/sites.h"

namespace grader::source {
namespace {

// Comments that start a line. What follows belongs to the edit with that number, or to none.
constexpr std::string_view kEditMark = "/*grader edit ";
constexpr std::string_view kSharedMark = "/*grader shared*/";

// Python needs no schema to compile quickly. The imports let a warm server load those modules.
std::string python_loader(const Outline& outline) {
  std::string text = "if not __name__:\n    pass\n";
  for (size_t i = 0; i < outline.statements().size(); ++i) {
    const Token& word = outline.tokens()[outline.statements()[i].first];
    const std::string_view statement =
        std::string_view(outline.text()).substr(word.begin, outline.end_of(i) - word.begin);
    if ((word.is("import") || word.is("from")) && statement.find("__future__") == statement.npos)
      text += fmt::format("    {}\n", statement);
  }
  // A profiling timer ends the child and not the server. The lambda keeps its names to itself.
  return text +
         fmt::format(
             "(lambda seconds, _, text: (__import__('_signal').setitimer(2, float(seconds)),\n"
             "    exec(compile(text.decode(), __file__, 'exec'), globals()))\n"
             ")(*open('{}', 'rb').read().partition(b'\\n'))\n",
             kChoiceFile);
}

// The text that opens each site, with all its edited forms.
std::map<Site, std::string> openings(const Outline& outline,
                                     const std::vector<const Edit*>& edits) {
  const std::string chosen = support_names(outline.dialect()).chosen;
  std::map<Site, std::string> texts;
  for (size_t i = 0; i < edits.size(); ++i) {
    if (edits[i] == nullptr) continue;
    for (const auto& [site, text] : edited_sites(outline, *edits[i])) {
      std::string& opening = texts[site];
      opening += fmt::format("\n{}{}*/", kEditMark, i);
      opening += site.cast ? fmt::format("{} == {} ? {}({}\n) :", chosen, i + 1, *site.cast, text)
                           : fmt::format("if ({} == {}) {{{}\n}} else", chosen, i + 1, text);
    }
  }
  return texts;
}

std::string with_choices(const Outline& outline, const std::vector<const Edit*>& edits) {
  struct Insertion {
    size_t place;
    // At one place, inner sites close first, and then outer ones open first.
    int64_t order;
    std::string text;
  };
  std::vector<Insertion> insertions;
  const auto count = static_cast<int64_t>(outline.tokens().size());
  for (const auto& [site, forms] : openings(outline, edits)) {
    const auto length = static_cast<int64_t>(site.last - site.first);
    insertions.push_back({outline.tokens()[site.first].begin, 2 * count - length,
                          site.cast ? fmt::format("({}\n{}{}(", forms, kSharedMark, *site.cast)
                                    : fmt::format("{{{}\n{}{{", forms, kSharedMark)});
    insertions.push_back({outline.tokens()[site.last - 1].end(), length, site.cast ? "))" : "}}"});
  }
  std::ranges::sort(insertions, {},
                    [](const Insertion& each) { return std::pair(each.place, each.order); });
  std::vector<Replacement> parts;
  parts.reserve(insertions.size());
  for (Insertion& each : insertions)
    parts.push_back({each.place, each.place, std::move(each.text)});
  return applied(outline.text(), parts);
}

size_t number_at(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  return static_cast<size_t>(parse_integer(text.substr(0, digits)).value_or(0));
}

}  // namespace

std::optional<size_t> Schema::bytes_for(const Outline& outline, const Edit& edit) {
  constexpr size_t kBytesToChoose = 10;
  if (outline.dialect() == Dialect::kPython) return 0;
  std::optional<size_t> bytes;
  for (const EditedSite& edited : edited_sites(outline, edit)) {
    bytes = bytes.value_or(0) + kBytesToChoose +
            std::ranges::count_if(edited.text, [](char symbol) { return symbol > ' '; });
  }
  return bytes;
}

Schema::Schema(const Outline& outline, std::vector<const Edit*> edits)
    : outline_(outline),
      edits_(std::move(edits)),
      text_(outline.dialect() == Dialect::kPython
                ? python_loader(outline)
                : with_support(with_choices(outline, edits_), outline.dialect())) {}

std::string Schema::choice(size_t edit, double seconds) const {
  if (outline_.dialect() != Dialect::kPython)
    return fmt::format("{} {:.0f}", edit == kNone ? 0 : edit + 1, 1000 * seconds);
  return fmt::format(
      "{}\n{}", seconds,
      edit == kNone ? outline_.text() : applied(outline_.text(), edits_[edit]->parts));
}

std::set<size_t> Schema::blamed(std::string_view complaint) const {
  std::vector<size_t> owners{kNone};
  for (const std::string_view line : split_lines(text_)) {
    owners.push_back(line.starts_with(kEditMark)     ? number_at(line.substr(kEditMark.size()))
                     : line.starts_with(kSharedMark) ? kNone
                                                     : owners.back());
  }
  std::set<size_t> edits;
  for (const std::string_view line : split_lines(complaint)) {
    const bool is_error =
        line.find(" error: ") != line.npos || line.find(" required from here") != line.npos;
    // System headers have absolute names.
    if (!is_error || line.starts_with('/')) continue;
    const size_t number = number_at(line.substr(line.find(':') + 1));
    if (number < owners.size() && owners[number] < edits_.size()) edits.insert(owners[number]);
  }
  return edits;
}

std::string with_probes(const Outline& outline) {
  const std::string probe = support_names(outline.dialect()).probe;
  const auto parts = before_each_statement(
      outline, [&](size_t statement) { return fmt::format("{}({}); ", probe, statement); });
  return with_support(applied(outline.text(), parts), outline.dialect());
}

std::set<int> lines_not_run(const Outline& outline, std::string_view errors) {
  std::set<size_t> ran;
  for (size_t at = 0; (at = errors.find(kProbeMark, at)) != errors.npos;) {
    at += kProbeMark.size();
    ran.insert(number_at(errors.substr(at)));
  }
  std::set<int> lines;
  std::set<int> lines_run;
  for (size_t token = 0; token < outline.tokens().size(); ++token) {
    if (outline.owner(token) == kNone) continue;
    const size_t head = outline.first_clause(outline.owner(token));
    const bool skipped = can_be_preceded(outline, head) && !ran.contains(head);
    (skipped ? lines : lines_run).insert(outline.tokens()[token].line);
  }
  std::erase_if(lines, [&](int line) { return lines_run.contains(line); });
  return lines;
}

}  // namespace grader::source
