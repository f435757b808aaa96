#include "grader/packages/companion_post.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::packages {
namespace {

constexpr size_t kMostSamples = 1000;
constexpr size_t kMostProblems = 100;

double number_in_post(const nlohmann::json& object, const char* key, double most) {
  const double number = object.at(key).get<double>();
  if (number < 1 || number > most)
    throw UsageError(fmt::format("its {} is not between 1 and {}", key, most));
  return number;
}

}  // namespace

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

}  // namespace grader::packages
