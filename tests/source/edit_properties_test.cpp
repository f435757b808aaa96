// What holds for every edit of a program, whole or damaged.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

#include "grader/base/encoding.h"
#include "grader/source/edits.h"
#include "tests/source/changed_lines.h"
#include "tests/source/sample_programs.h"

namespace grader::source {
namespace {

struct EditableText {
  std::string text;
  std::vector<Edit> edits;
};

size_t any_below(size_t count) { return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, count)); }

std::vector<Edit> edits_for_a_failure(const std::string& text, Dialect dialect) {
  return small_edits(Outline(text, dialect), {{"예 1\n", "Yes 1.0 \n", "예 01\n"}});
}

// Finding the edits is the slow part, so the properties share a few programs.
const EditableText& any_program() {
  static std::map<size_t, EditableText> programs;
  const size_t seed = any_below(24);
  const auto [place, fresh] = programs.try_emplace(seed);
  EditableText& program = place->second;
  if (fresh) {
    std::mt19937 random(seed);
    const std::string whole = with_replaced(kPrograms[seed % 4], "No", "아니오");
    program.text = seed < 4 ? whole : decode_text(garbled(whole, random));
    program.edits = edits_for_a_failure(program.text, kDialects[seed % 4]);
  }
  RC_PRE(!program.edits.empty());
  RC_LOG() << program.text << "\n";
  return program;
}

const Edit& any_edit(const EditableText& program) {
  return program.edits[any_below(program.edits.size())];
}

RC_GTEST_PROP(AnyEdit, ChangesTheTextOnlyWhereItSays, ()) {
  const EditableText& program = any_program();
  const Edit& edit = any_edit(program);
  std::string edited = applied(program.text, edit.parts);
  RC_ASSERT(edited != program.text);
  // With the earlier parts undone, each stands where it did in the original.
  for (const Replacement& part : edit.parts) {
    RC_ASSERT(edited.substr(part.begin, part.text.size()) == part.text);
    edited.replace(part.begin, part.text.size(), program.text, part.begin, part.end - part.begin);
  }
  RC_ASSERT(edited == program.text);
}

RC_GTEST_PROP(AnyEdit, SplitsNoCharacter, ()) {
  const EditableText& program = any_program();
  RC_ASSERT(is_utf8(applied(program.text, any_edit(program).parts)));
}

RC_GTEST_PROP(AnyEdit, IsShownWithTheLinesBeforeAndAfterIt, ()) {
  const EditableText& program = any_program();
  const std::string edited = applied(program.text, any_edit(program).parts);
  const std::vector<LineChange> changes = line_changes(program.text, edited);
  RC_ASSERT(!changes.empty());
  RC_ASSERT(changes_lead_to(program.text, changes, edited));
}

RC_GTEST_PROP(AnyEdit, ComesInTheSamePlaceEveryTime, (uint32_t seed)) {
  std::mt19937 random(seed);
  const size_t index = any_below(kPrograms.size());
  const std::string text = garbled(std::string(kPrograms[index].substr(0, 100)), random);
  RC_ASSERT(std::ranges::equal(edits_for_a_failure(text, kDialects[index]),
                               edits_for_a_failure(text, kDialects[index]), {}, &Edit::parts,
                               &Edit::parts));
}

RC_GTEST_PROP(LineChanges, TurnAnyTextIntoAnyOther, ()) {
  const auto text = rc::gen::container<std::string>(rc::gen::element('a', 'b', '\n', '\n'));
  const std::string before = *text;
  const std::string after = *text;
  RC_ASSERT(changes_lead_to(before, line_changes(before, after), after));
}

}  // namespace
}  // namespace grader::source
