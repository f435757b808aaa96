#include "grader/cli/companion.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/post_listener.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

constexpr size_t kMostSamples = 1000;
constexpr size_t kMostProblems = 100;

struct CompanionPost {
  NewProblem problem;
  bool interactive = false;
  std::string batch;
  size_t batch_size = 1;
};

double number_in_post(const nlohmann::json& object, const char* key, double most) {
  const double number = object.at(key).get<double>();
  if (number < 1 || number > most)
    throw UsageError(fmt::format("its {} is not between 1 and {}", key, most));
  return number;
}

CompanionPost read_post(const std::string& body) try {
  const nlohmann::json json = nlohmann::json::parse(body);
  CompanionPost post{.problem = {.title = clip(json.at("name").get<std::string>(), 200),
                                 .time_limit = number_in_post(json, "timeLimit", 3'600'000) / 1000,
                                 .memory_limit_mb = static_cast<int64_t>(
                                     number_in_post(json, "memoryLimit", 1 << 20))},
                     .interactive = json.value("interactive", false)};
  const nlohmann::json& tests = json.at("tests");
  if (!tests.is_array() || tests.size() > kMostSamples)
    throw UsageError(fmt::format("its tests are not a list of at most {}", kMostSamples));
  for (const nlohmann::json& test : tests) {
    post.problem.samples.push_back({decode_pasted_text(test.at("input").get<std::string>()),
                                    decode_pasted_text(test.at("output").get<std::string>())});
  }
  if (json.contains("batch")) {
    post.batch = json.at("batch").at("id").get<std::string>();
    post.batch_size = static_cast<size_t>(number_in_post(json.at("batch"), "size", kMostProblems));
  }
  return post;
} catch (const nlohmann::json::exception& error) {
  throw UsageError("it is not a problem from Competitive Companion: " + clip(error.what(), 200));
}

}  // namespace

std::vector<NewProblem> receive_from_companion(uint16_t port) {
  std::vector<CompanionPost> posts;
  const auto ready = [](uint16_t bound) {
    print_remark(
        fmt::format("Listening on 127.0.0.1:{}. Open the problem in your browser and click "
                    "Competitive Companion's button; Ctrl-C stops.",
                    bound));
  };
  receive_posts(port, ready, [&](const std::string& body) {
    CompanionPost post = read_post(body);
    if (!posts.empty() && post.batch != posts.front().batch) {
      print_remark("Another problem or contest was sent; starting again with that");
      posts.clear();
    }
    print_remark(fmt::format("Received {} ({} of {}){}", post.problem.title, posts.size() + 1,
                             post.batch_size,
                             post.interactive ? ", which is interactive and is left out" : ""));
    posts.push_back(std::move(post));
    return posts.size() >= posts.front().batch_size;
  });
  std::vector<NewProblem> problems;
  for (CompanionPost& post : posts) {
    if (!post.interactive) problems.push_back(std::move(post.problem));
  }
  if (problems.empty())
    throw UsageError(
        "the extension sends no interactor, so interactive problems are not supported here");
  return problems;
}

}  // namespace grader::cli
