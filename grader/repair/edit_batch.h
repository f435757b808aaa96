#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "grader/repair/builder.h"
#include "grader/source/schema.h"

namespace grader::repair {

// Edits of one source, built and ready to be screened. The outline and the edits must outlive it.
class EditBatch {
 public:
  // Builds them as one schema, which each must fit, or as few as their errors allow.
  static EditBatch shared(const Builder& builder, const source::Outline& outline,
                          const std::vector<const source::Edit*>& edits);
  // Builds the edited source itself.
  static EditBatch alone(const Builder& builder, const source::Outline& outline,
                         const source::Edit& edit);
  // For Python, where one `loader` runs any edit.
  static EditBatch loaded(std::shared_ptr<judge::Judge> loader, const source::Outline& outline,
                          const std::vector<const source::Edit*>& edits);

  bool compiled(size_t edit) const { return builds_[edit].judge != nullptr; }

  // Runs a compiled edit, given by its place. Any thread may call it.
  judge::Judgement run(size_t edit, const Case& test, double seconds) const;

 private:
  struct Build {
    std::shared_ptr<judge::Judge> judge;
    std::shared_ptr<const source::Schema> schema;
  };

  void build(const Builder& builder, const source::Outline& outline,
             std::vector<const source::Edit*> edits, int splits_left);

  std::vector<Build> builds_;
};

// Runs a schema's build with one edit chosen, or source::kNone.
judge::Judgement run_schema(judge::Judge& build, const source::Schema& schema, size_t edit,
                            const Case& test, double seconds);

}  // namespace grader::repair
