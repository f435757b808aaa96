#include "grader/cli/companion.h"

#include <fmt/core.h>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/cli/terminal.h"

namespace grader::cli {

using packages::CompanionPost;
using packages::NewProblem;

std::vector<NewProblem> receive_from_companion(uint16_t port) {
  std::vector<CompanionPost> posts;
  serve::Loop loop;
  const serve::Listener listener(
      loop, "127.0.0.1", port, serve::companion_service(print_remark, [&](CompanionPost post) {
        if (!posts.empty() && post.batch != posts.front().batch) {
          print_remark("Another problem or contest was sent; starting again with that");
          posts.clear();
        }
        print_remark(fmt::format("Received {} ({} of {}){}", post.problem.title, posts.size() + 1,
                                 post.batch_size,
                                 post.interactive ? ", which is interactive and is left out" : ""));
        posts.push_back(std::move(post));
      }));
  print_remark(
      fmt::format("Listening on 127.0.0.1:{}. Open the problem in your browser and click "
                  "Competitive Companion's button; Ctrl-C stops.",
                  listener.port()));
  loop.run_until([&] {
    return interrupted() ||
           (!posts.empty() && posts.size() >= posts.front().batch_size && !listener.is_replying());
  });
  throw_if_interrupted();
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
