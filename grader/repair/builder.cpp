#include "grader/repair/builder.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/files.h"
#include "grader/source/schema.h"

namespace grader::repair {
namespace {

// Runs a schema's build with one edit chosen, or source::kNone.
QuickRun run_of(const std::shared_ptr<judge::Judge>& build,
                const std::shared_ptr<const source::Schema>& schema, size_t edit) {
  // A JVM that is new, or is compiling, spends this much besides.
  constexpr double kGraceSeconds = 0.5;
  if (build == nullptr) return nullptr;
  return [=](const Case& test, double seconds) {
    judge::Judgement result =
        build->screen_with(test, seconds + (schema->ends_itself() ? kGraceSeconds : 0),
                           {{source::kChoiceFile, schema->choice(edit, seconds)}});
    if (result.verdict == judge::Verdict::kRE && schema->ends_itself() &&
        result.cpu_seconds > 0.9 * seconds)
      result.verdict = judge::Verdict::kTLE;
    return result;
  };
}

// The compiler sees these, and the sanitizers do not.
bool adds_unseen_fault(const program::Build& edited, const program::Build& original) {
  return std::ranges::any_of(edited.notes, [&](const Note& note) {
    return (note.id == "warning-format" || note.id == "warning-missing-return") &&
           std::ranges::count(original.notes, note.id, &Note::id) == 0;
  });
}

}  // namespace

Builder::Builder(const program::Toolchain& toolchain, program::Source program,
                 source::Dialect dialect, const judge::Judge& original)
    : Editable({program.file.filename(), read_file(program.file), dialect,
                !program.rules.drivers.empty() || !program.rules.included.empty()}),
      toolchain_(toolchain),
      program_(std::move(program)),
      original_(original) {}

Builder::Built Builder::compile(const std::string& text, bool for_screening) const {
  program::Source edited = program_;
  edited.text = text;
  try {
    program::Build made = for_screening ? toolchain_.build_for_screening(edited, optimises_)
                                        : toolchain_.build(edited);
    if (!made.program) return {.complaint = std::move(made.message.english)};
    if (!for_screening && adds_unseen_fault(made, original_.build())) return {};
    return {std::make_shared<judge::Judge>(original_, std::move(made))};
  } catch (const HarnessError& error) {
    return {.complaint = error.what()};  // An edit can make a compiler run out of time.
  }
}

Builder::Built Builder::compile_schema(const std::string& text) const {
  if (file.dialect != source::Dialect::kPython) return compile(text, true);
  const std::lock_guard lock(loaders_mutex_);
  Built& loader = loaders_[text];
  if (loader.judge == nullptr) loader = compile(text, true);
  return loader;
}

std::shared_ptr<judge::Runner> Builder::build(const std::string& text) const {
  return compile(text, false).judge;
}

void Builder::prepare_inspection(const std::string& text, judge::Fill fill) const {
  program::Build unbuilt{.source = program_};
  unbuilt.source.text = text;
  judge::Judge(original_, std::move(unbuilt)).prepare_inspection(fill);
}

void Builder::prepare() const {
  build_probed(source::Outline(decode_text(file.saved), file.dialect));
}

QuickRun Builder::build_probed(const source::Outline& outline) const {
  const auto schema = std::make_shared<source::Schema>(outline, std::vector<const source::Edit*>());
  const bool python = file.dialect == source::Dialect::kPython;
  Built built = compile_schema(python ? schema->text() : source::with_probes(outline));
  // A probe may not be allowed everywhere, and the edits can do without them.
  if (built.judge == nullptr && !python) built = compile_schema(schema->text());
  return run_of(built.judge, schema, source::kNone);
}

std::vector<QuickRun> Builder::build_together(const source::Outline& outline,
                                              const std::vector<const source::Edit*>& edits) const {
  std::vector<QuickRun> runs(edits.size());
  build_schemas(outline, edits, true, runs);
  return runs;
}

// One schema for the edits that are not null, or as few as their errors allow.
void Builder::build_schemas(const source::Outline& outline, std::vector<const source::Edit*> edits,
                            bool may_split, std::vector<QuickRun>& runs) const {
  // A compiler reports errors of syntax, of types and of flow in turn.
  constexpr int kTries = 4;
  std::vector<size_t> left;
  for (int tries = 0; tries < kTries; ++tries) {
    left.clear();
    for (size_t i = 0; i < edits.size(); ++i) {
      if (edits[i] != nullptr) left.push_back(i);
    }
    if (left.empty()) return;
    const auto schema = std::make_shared<const source::Schema>(outline, edits);
    const Built built = compile_schema(schema->text());
    if (built.judge) {
      for (const size_t i : left) runs[i] = run_of(built.judge, schema, i);
      return;
    }
    const std::set<size_t> blamed = schema->blamed(built.complaint);
    if (blamed.empty()) break;
    for (const size_t i : blamed) edits[i] = nullptr;
  }
  if (!may_split || left.size() < 2) return;
  // Some edit causes an error elsewhere. Those of one place tend to do so together.
  std::erase_if(left, [&](size_t i) { return edits[i] == nullptr; });
  std::ranges::stable_sort(left, {}, [&](size_t i) { return edits[i]->parts.front().begin; });
  std::vector<const source::Edit*> others(edits.size());
  for (size_t at = left.size() / 2; at < left.size(); ++at)
    std::swap(edits[left[at]], others[left[at]]);
  build_schemas(outline, std::move(edits), false, runs);
  build_schemas(outline, std::move(others), false, runs);
}

}  // namespace grader::repair
