#pragma once

#include <functional>
#include <map>

#include "tests/support/workbench.h"

namespace grader {

// A toolchain whose programs are lambdas, so that nothing is compiled and no process starts.
class LambdaToolchain : public program::Toolchain {
 public:
  using Body = std::function<sandbox::Run(const sandbox::Invocation&)>;

  LambdaToolchain() : Toolchain(default_config(), {}) {}

  static sandbox::Run ends(int status, std::string output = "") {
    sandbox::Run run;
    run.ending = sandbox::Run::Ending::kExited;
    run.code = status;
    run.output = std::move(output);
    return run;
  }

  fs::path save(const std::string& name, std::string_view text) const {
    write_file(folder_.path() / name, text);
    return folder_.path() / name;
  }

  // No two sources are alike, so that nothing is found in the cache.
  program::Source add(const std::string& name, Body body) {
    const fs::path file = save(name + ".py", "# " + (folder_.path() / name).string());
    programs_[file] = std::make_shared<Lambda>(std::move(body));
    return {file};
  }

  // A program that prints a function of the number that it reads.
  program::Source add_function(const std::string& name, const std::function<int(int)>& function) {
    return add(name, [function](const sandbox::Invocation& call) {
      return ends(0, std::to_string(function(std::stoi(std::string(call.input)))) + "\n");
    });
  }

  program::Build build(const program::Source& source) const override {
    return {.source = source, .program = programs_.at(source.file)};
  }

 private:
  struct Lambda : program::Program {
    explicit Lambda(Body given) : body(std::move(given)) {}
    sandbox::Run run(const sandbox::Invocation& call) const override { return body(call); }
    Body body;
  };

  TemporaryFolder folder_;
  std::map<fs::path, std::shared_ptr<const program::Program>> programs_;
};

}  // namespace grader
