#pragma once

#include <functional>
#include <memory>

#include "grader/judge/runner.h"
#include "grader/source/edit.h"
#include "grader/source/outline.h"

namespace grader::repair {

// One cheap run of an edited program, whose failure is only a lead. Null if it does not compile.
using QuickRun = std::function<judge::Judgement(const Case& test, double seconds)>;

// A program whose edits can be built and run: all that the searches know of it. Any number of
// threads may call it at once. The outline and the edits must outlive what is built from them.
class Editable {
 public:
  struct File {
    std::string name;
    std::string saved;  // Its bytes, as the original was built from them.
    source::Dialect dialect;
    // Whether a file of the problem's may call its functions.
    bool is_called = false;
  };

  explicit Editable(File original) : file(std::move(original)) {}
  virtual ~Editable() = default;

  // The ordinary build, with the flags of the user's own file. Null if the text does not compile,
  // or the compiler finds a new fault in it.
  virtual std::shared_ptr<judge::Runner> build(const std::string& text) const = 0;
  // Builds ahead what the runner of that would need to inspect a case.
  virtual void prepare_inspection(const std::string& /*text*/, judge::Fill /*fill*/) const {}
  // One run for each of the edits, which all fit a source::Schema.
  virtual std::vector<QuickRun> build_together(
      const source::Outline& outline, const std::vector<const source::Edit*>& edits) const = 0;
  // The unedited source, built as build_together would. Except in Python, it has
  // source::with_probes if it compiles with them.
  virtual QuickRun build_probed(const source::Outline& outline) const = 0;

  QuickRun build_alone(const std::string& text) const {
    const std::shared_ptr<judge::Runner> runner = build(text);
    if (runner == nullptr) return nullptr;
    return [runner](const Case& test, double seconds) {
      return runner->screen(test, seconds / runner->time_limit());
    };
  }

  const File file;
};

}  // namespace grader::repair
