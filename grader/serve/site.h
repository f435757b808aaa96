#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/serve/dispatcher.h"
#include "grader/serve/serve.h"

namespace grader::serve {

// One kind of page, and what it may ask for.
struct Site {
  using Route = std::function<void(const std::shared_ptr<Exchange>&)>;

  std::string script;  // The module in assets/ that draws it.
  size_t largest_body = 0;
  // For POST requests, by the path after the secret.
  std::map<std::string, Route> routes;
  std::unique_ptr<Dispatcher> jobs;
  // Null if it has none.
  std::unique_ptr<Listener> companion;
  // For the terminal, after the link.
  std::vector<std::string> remarks;
};

// What the sites are made with. It outlives them.
struct Hosting {
  Loop& loop;
  const ServeRequest& request;
  const Console& console;
  fs::path folder;  // Private, and removed when the server stops.
};

Site check_site(const Hosting& hosting);
Site practice_site(const Hosting& hosting);
Site review_site(const Hosting& hosting);

// What every page is told as it opens.
nlohmann::json common_setup(const Hosting& hosting);

Reply json_reply(const nlohmann::json& value);

// The page, or a file that it loads. Throws a Refusal for any other path.
Reply asset_reply(const Site& site, const std::string& path);

}  // namespace grader::serve
