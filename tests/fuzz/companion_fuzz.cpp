#include "grader/base/encoding.h"
#include "grader/base/yaml.h"
#include "grader/packages/companion_post.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const packages::CompanionPost post = packages::read_post(std::string(bytes));
  const packages::NewProblem& problem = post.problem;
  require(post.batch_size >= 1 && is_utf8(problem.title));
  for (const packages::NewProblem::Sample& sample : problem.samples) {
    for (const std::string& text : {sample.input, sample.answer.value()})
      require(is_utf8(text) && text.find('\r') == std::string::npos);
  }
  never_refused([&] {
    const packages::FolderFiles files = problem.files();
    require(files.size() == 1 + 2 * problem.samples.size());
    const Yaml settings = Yaml::parse(files.at("problem.yaml"), "problem.yaml");
    require(settings.at("title").text() == printable(problem.title));
    require(settings.at("limits").at("time").number(0.001, 3600) == problem.time_limit);
    require(settings.at("limits").at("memory").integer(1, 1 << 20) == problem.memory_limit_mb);
  });
}
