#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::statement {

// A PCRE2 regular expression. Texts must be valid UTF-8. Any thread may use it.
class Pattern {
 public:
  // The whole match, then each group. They point into the text, or are null if they took no part.
  using Match = std::vector<std::string_view>;

  explicit Pattern(std::string_view expression);

  // A search that backtracks for too long finds nothing.
  std::optional<Match> find(std::string_view text, size_t from = 0) const;
  std::optional<Match> at(std::string_view text, size_t place = 0) const;
  bool matches_whole(std::string_view text) const;
  std::vector<Match> find_all(std::string_view text) const;

  std::string replace(std::string_view text,
                      const std::function<std::string(const Match&)>& replacement) const;
  // {0} stands for the match, and {1} for its first group.
  std::string replace(std::string_view text, std::string_view replacement) const;

 private:
  std::optional<Match> search(std::string_view text, size_t from, uint32_t options) const;

  std::shared_ptr<void> code_;
};

}  // namespace grader::statement
