#include <nlohmann/json.hpp>

#include "grader/base/files.h"
#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/serve/site.h"

namespace grader::serve {

nlohmann::json common_setup(const Hosting& hosting) {
  nlohmann::json setup = nlohmann::json::object();
  if (const std::optional<Locale> locale = hosting.request.choices.locale)
    setup["lang"] = locale_code(*locale);
  return setup;
}

Reply json_reply(const nlohmann::json& value) {
  return {.type = "application/json",
          .body = value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

Reply asset_reply(const Site& site, const std::string& path) {
  static const Fields types{{".css", "text/css; charset=utf-8"},
                            {".js", "text/javascript; charset=utf-8"},
                            {".json", "application/json"},
                            {".svg", "image/svg+xml"},
                            {".woff2", "font/woff2"}};
  static const Fields borrowed{{"/page.css", "grader/report/assets/page.css"},
                               {"/page.js", "grader/report/assets/page.js"},
                               {"/class.css", "grader/report/assets/class.css"},
                               {"/ko.json", "locale/ko.json"}};
  if (path == "/") {
    return {
        .type = "text/html; charset=utf-8",
        .body = with_replaced(resource("grader/serve/assets/index.html"), "SCRIPT", site.script)};
  }
  const bool is_library = path.starts_with("/libraries/");
  std::string name = is_library ? path.substr(1) : "grader/serve/assets" + path;
  if (borrowed.contains(path)) name = borrowed.at(path);
  const auto file = std::ranges::find(all_resources(), name, &Resource::path);
  const auto type = types.find(fs::path(path).extension());
  if (file == all_resources().end() || type == types.end())
    throw Refusal{404, phrase("There is no such page.")};
  Reply reply{.type = type->second, .lasting_body = file->content};
  if (is_library) reply.fields = {{"Cache-Control", "private, max-age=3600"}};
  return reply;
}

}  // namespace grader::serve
