#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/course/intake/notebook.h"
#include "tests/fuzz/fuzz_target.h"

// The bytes are tried as a notebook's file, and as two cells.
void grader::fuzz(std::string_view bytes) {
  using nlohmann::json;
  const auto [first, second] = two_texts(bytes);
  json cells = json::array();
  for (const std::string_view source : {first, second})
    cells.push_back({{"cell_type", "code"}, {"source", source}});
  const std::string built =
      json{{"cells", cells}}.dump(-1, ' ', false, json::error_handler_t::replace);
  const auto is_code = [](const fs::path& name) { return name.extension() == ".py"; };
  const auto beside = [&](const fs::path&) { return std::optional(std::string(bytes)); };
  for (const std::string_view notebook : {bytes, std::string_view(built)}) {
    for (const auto& [name, text] : course::notebook_code(notebook, is_code, beside).written)
      require(name.is_relative() && std::count(name.begin(), name.end(), "..") == 0);
  }
}
