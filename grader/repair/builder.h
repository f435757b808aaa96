#pragma once

#include <atomic>
#include <mutex>

#include "grader/judge/judge.h"
#include "grader/repair/editable.h"

namespace grader::repair {

// Builds edits with the toolchain, to be judged as `original` is. Those two must outlive it.
class Builder : public Editable {
 public:
  Builder(const program::Toolchain& toolchain, program::Source program, source::Dialect dialect,
          const judge::Judge& original);

  // For a program that fails only on large inputs. It comes before any build that counts.
  void optimise_screening() { optimises_ = true; }
  // Puts in the cache what a search builds first.
  void prepare() const;

  std::shared_ptr<judge::Runner> build(const std::string& text) const override;
  void prepare_inspection(const std::string& text, judge::Fill fill) const override;
  std::vector<QuickRun> build_together(
      const source::Outline& outline, const std::vector<const source::Edit*>& edits) const override;
  QuickRun build_probed(const source::Outline& outline) const override;

 private:
  struct Built {
    std::shared_ptr<judge::Judge> judge;  // Null if the text does not compile.
    std::string complaint;
  };

  Built compile(const std::string& text, bool for_screening) const;
  Built compile_schema(const std::string& text) const;
  void build_schemas(const source::Outline& outline, std::vector<const source::Edit*> edits,
                     bool may_split, std::vector<QuickRun>& runs) const;

  const program::Toolchain& toolchain_;
  const program::Source program_;
  const judge::Judge& original_;
  std::atomic<bool> optimises_ = false;
  // Python's schemas load any edit, so those with one text share a build and its warm server.
  mutable std::mutex loaders_mutex_;
  mutable std::map<std::string, Built> loaders_;
};

}  // namespace grader::repair
