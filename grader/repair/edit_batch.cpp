#include "grader/repair/edit_batch.h"

#include <algorithm>

namespace grader::repair {

EditBatch EditBatch::shared(const Builder& builder, const source::Outline& outline,
                            const std::vector<const source::Edit*>& edits) {
  constexpr int kSplits = 1;
  EditBatch batch;
  batch.builds_.resize(edits.size());
  batch.build(builder, outline, edits, kSplits);
  return batch;
}

EditBatch EditBatch::alone(const Builder& builder, const source::Outline& outline,
                           const source::Edit& edit) {
  EditBatch batch;
  batch.builds_.push_back({builder.ordinary(source::applied(outline.text(), edit.parts)).judge});
  return batch;
}

EditBatch EditBatch::loaded(std::shared_ptr<judge::Judge> loader, const source::Outline& outline,
                            const std::vector<const source::Edit*>& edits) {
  EditBatch batch;
  batch.builds_.assign(edits.size(),
                       {std::move(loader), std::make_shared<source::Schema>(outline, edits)});
  return batch;
}

void EditBatch::build(const Builder& builder, const source::Outline& outline,
                      std::vector<const source::Edit*> edits, int splits_left) {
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
    const Builder::Built built = builder.for_screening(schema->text());
    if (built.judge) {
      for (const size_t i : left) builds_[i] = {built.judge, schema};
      return;
    }
    const std::set<size_t> blamed = schema->blamed(built.complaint);
    if (blamed.empty()) break;
    for (const size_t i : blamed) edits[i] = nullptr;
  }
  if (splits_left == 0 || left.size() < 2) return;
  // Some edit causes an error elsewhere. Those of one place tend to do so together.
  std::erase_if(left, [&](size_t i) { return edits[i] == nullptr; });
  std::ranges::stable_sort(left, {}, [&](size_t i) { return edits[i]->parts.front().begin; });
  std::vector<const source::Edit*> others(edits.size());
  for (size_t at = left.size() / 2; at < left.size(); ++at)
    std::swap(edits[left[at]], others[left[at]]);
  build(builder, outline, std::move(edits), splits_left - 1);
  build(builder, outline, std::move(others), splits_left - 1);
}

judge::Judgement EditBatch::run(size_t edit, const Case& test, double seconds) const {
  const Build& build = builds_[edit];
  return build.schema ? run_schema(*build.judge, *build.schema, edit, test, seconds)
                      : build.judge->screen_with(test, seconds, {});
}

judge::Judgement run_schema(judge::Judge& build, const source::Schema& schema, size_t edit,
                            const Case& test, double seconds) {
  // A JVM that is new, or is compiling, spends this much besides.
  constexpr double kGraceSeconds = 0.5;
  judge::Judgement result =
      build.screen_with(test, seconds + (schema.ends_itself() ? kGraceSeconds : 0),
                        {{source::kChoiceFile, schema.choice(edit, seconds)}});
  if (result.verdict == judge::Verdict::kRE && schema.ends_itself() &&
      result.cpu_seconds > 0.9 * seconds)
    result.verdict = judge::Verdict::kTLE;
  return result;
}

}  // namespace grader::repair
