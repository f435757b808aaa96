#include "grader/base/background.h"

#include "grader/base/cores.h"

namespace grader::inline base {

Background::Background(std::function<void()> work)
    : thread_([this, work = std::move(work)] {
        const ThreadInterrupt::Scope scope(&interrupt_);
        allow_all_cores();
        try {
          work();
        } catch (...) {
          return;
        }
      }) {}

Background::~Background() {
  interrupt_.raise();
  thread_.join();
}

}  // namespace grader::inline base
