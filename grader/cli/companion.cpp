#include "grader/cli/companion.h"

#include <fmt/core.h>

#include "grader/base/error.h"
#include "grader/cli/companion_post.h"
#include "grader/cli/post_listener.h"
#include "grader/cli/terminal.h"

namespace grader::cli {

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
