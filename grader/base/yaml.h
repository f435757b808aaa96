#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/files.h"

namespace grader::inline base {

// A value in a user's YAML file that knows where it stands. Every accessor throws a UsageError
// naming the file, line, column and key when the value is not of the kind asked for.
class Yaml {
 public:
  // Takes any encoding that decode_text does. `origin` names the file in messages.
  // A repeated key is an error, unless there is a list of `repeats`: then the last value counts,
  // and a remark goes into that list.
  static Yaml parse(std::string_view bytes, const std::string& origin,
                    std::vector<std::string>* repeats = nullptr);
  static Yaml load(const fs::path& file, std::vector<std::string>* repeats = nullptr);

  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_scalar() const { return kind_ == Kind::kScalar; }
  bool is_list() const { return kind_ == Kind::kList; }
  bool is_map() const { return kind_ == Kind::kMap; }

  // A map's values in file order, each with its key(). Null counts as an empty map or list.
  const std::vector<Yaml>& entries() const;
  const std::vector<Yaml>& items() const;
  const std::string& key() const { return key_; }
  const std::string& place() const { return place_; }
  const Yaml* find(std::string_view key) const;
  const Yaml& at(std::string_view key) const;
  // Refuses any other key, suggesting the nearest.
  void allow_keys(const std::vector<std::string>& known) const;

  const std::string& text() const;
  std::vector<std::string> texts() const;
  const std::string& one_of(const std::vector<std::string>& choices) const;
  int64_t integer(int64_t low, int64_t high) const;
  double number(double low, double high) const;
  bool boolean() const;

  // Replaces the values that `changes` has, map by map, and keeps the rest.
  void override_with(const Yaml& changes);

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  enum class Kind { kNull, kScalar, kList, kMap };
  friend class YamlReader;

  Kind kind_ = Kind::kNull;
  std::string key_;
  std::string scalar_;
  std::vector<Yaml> children_;
  std::string place_;
};

}  // namespace grader::inline base
