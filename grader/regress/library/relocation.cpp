#include "grader/regress/library/relocation.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/source/patch.h"

namespace grader::regress {
namespace {

// Moves lines to one file: the first that it meets.
class LineMover {
 public:
  explicit LineMover(const Bundle& bundle) : bundle_(bundle) {}

  const fs::path& file() const { return file_; }

  // These return false for what lies elsewhere, which is then of no use.
  bool move(int& line) {
    const Bundle::Place place = bundle_.place_of(line);
    if (file_.empty()) file_ = place.file;
    line = place.line;
    return place.file == file_;
  }
  bool move(std::vector<source::LineChange>& changes) {
    return std::ranges::all_of(changes, [this](source::LineChange& change) {
      int last = change.line + std::max(static_cast<int>(change.removed.size()), 1) - 1;
      return move(change.line) && move(last);
    });
  }
  bool move(repair::Fix& fix) {
    if (!move(fix.changes)) return false;
    for (int& line : fix.lines) move(line);
    fix.patch = source::unified_diff(fs::proximate(file_), read_file(file_), fix.changes);
    return true;
  }

 private:
  const Bundle& bundle_;
  fs::path file_;
};

// Returns the place of the best of them.
std::optional<Bundle::Place> relocate_fixes(const Bundle& bundle, repair::RepairResult& result) {
  LineMover mover(bundle);
  std::vector<repair::Fix> kept;
  for (repair::Fix& fix : result.fixes) {
    if (mover.move(fix)) kept.push_back(std::move(fix));
  }
  result.fixes = std::move(kept);
  if (result.unfinished_fix && !mover.move(*result.unfinished_fix)) result.unfinished_fix.reset();
  if (result.suspect && !(mover.move(result.suspect->line) && mover.move(result.suspect->changes)))
    result.suspect.reset();
  int line = result.suspect ? result.suspect->line : 0;
  if (result.unfinished_fix) line = result.unfinished_fix->lines.front();
  if (!result.fixes.empty()) line = result.fixes.front().lines.front();
  result.source_text = line == 0 ? "" : decode_text(read_file(mover.file()));
  if (line == 0) return std::nullopt;
  result.source_file = mover.file();
  return Bundle::Place{mover.file(), line};
}

}  // namespace

void relocate(const Bundle& bundle, RegressCheck& check) {
  const std::string name = check.file.filename();
  std::optional<Bundle::Place> best;
  const auto relocate_in = [&](std::string& message) {
    const std::optional<Bundle::Place> first = bundle.relocate(name, message);
    if (!best) best = first;
  };
  relocate_in(check.details);
  if (check.findings) {
    check::Findings& findings = *check.findings;
    findings.submission = check.file;
    best = relocate_fixes(bundle, findings);
    findings.unreached_lines.clear();
    std::erase_if(findings.notes, [](const Note& note) { return note.id.starts_with("warning-"); });
    if (findings.growth && !findings.growth->lines.empty()) {
      if (!best) best = bundle.place_of(findings.growth->lines.front());
      findings.growth->lines.clear();
    }
    std::vector<Phrase*> phrases{&findings.message};
    for (explain::Counterexample& found : findings.counterexamples) {
      relocate_in(found.sanitizer_report);
      relocate_in(found.judgement.errors);
      phrases.push_back(&found.judgement.reason);
      for (Note& cause : found.causes) phrases.push_back(&cause.text);
    }
    for (Phrase* words : phrases) {
      relocate_in(words->english);
      relocate_in(words->korean);
    }
  }
  if (!best || !check.failing()) return;
  check.file = best->file;
  check.line = best->line;
  check.message += fmt::format("; see {}:{}", best->file.string(), best->line);
}

}  // namespace grader::regress
