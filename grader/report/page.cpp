#include "grader/report/page.h"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/resources.h"

namespace grader::report {
namespace {

namespace mustache = kainjow::mustache;

std::string report_asset(std::string_view name) {
  return std::string(resource("grader/report/assets/" + std::string(name)));
}

mustache::data template_data(const nlohmann::json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, item] : value.items()) object.set(key, template_data(item));
    return object;
  }
  if (value.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const nlohmann::json& item : value) list.push_back(template_data(item));
    return list;
  }
  if (value.is_number()) return value.dump();
  if (value.is_string() && !value.get_ref<const std::string&>().empty()) {
    return value.get<std::string>();
  }
  return value.is_boolean() && value.get<bool>();
}

}  // namespace

std::string html_text(const std::string& text) { return mustache::html_escape(printable(text)); }

std::string render_template(std::string_view name, const nlohmann::json& data) {
  mustache::mustache pattern(report_asset(name));
  pattern.set_custom_escape(html_text);
  std::string filled = pattern.render(template_data(data));
  if (!pattern.is_valid()) {
    throw HarnessError(fmt::format("template {}: {}", name, pattern.error_message()));
  }
  return filled;
}

std::string render_page(const Page& page) {
  return render_template("page.html", {{"lang", locale_code(page.locale)},
                                       {"title", page.title},
                                       {"style", report_asset("page.css") + page.style},
                                       {"body", page.body},
                                       {"script", report_asset("page.js") + page.script}});
}

}  // namespace grader::report
