#pragma once

#include <algorithm>
#include <concepts>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/phrase.h"
#include "grader/base/text.h"
#include "grader/judge/judgement.h"

// A type's JSON fields are listed once, in a `fields` function that serves both FieldWriter and
// FieldReader. It is found through its arguments, so it cannot be in an unnamed namespace.
namespace grader::check {

template <typename Value, typename Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

// The names of an enumeration's values, in their order.
using EnumNames = std::vector<std::string>;

void fields(auto& io, Is<Phrase> auto& words) {
  io("en", words.english);
  io("ko", words.korean);
}

void fields(auto& io, Is<Note> auto& note) {
  io("id", note.id);
  io("text", note.text);
}

class FieldWriter {
 public:
  using json = nlohmann::json;

  void operator()(const char* key, const auto& value) { object_[key] = write(value); }
  void optional(const char* key, const auto& value) { (*this)(key, value); }
  void named(const char* key, auto value, const EnumNames& names) {
    object_[key] = names.at(static_cast<size_t>(value));
  }
  void nested(const char* key, auto list_fields) {
    FieldWriter writer;
    list_fields(writer);
    object_[key] = std::move(writer.object_);
  }
  void printed(const char* key, const std::string& text) {
    constexpr size_t kLongestPrintedText = 16 << 10;
    object_[key] = valid_utf8(clip(text, kLongestPrintedText));
  }
  // For text that is of no use unless exact. If it is not UTF-8, KEY is null and KEY_bytes has it.
  void exact(const std::string& key, const std::string& bytes) {
    object_[key] = is_utf8(bytes) ? json(bytes) : json();
    if (!is_utf8(bytes)) object_[key + "_bytes"] = std::vector<uint8_t>(bytes.begin(), bytes.end());
  }

  static json write(const std::string& text) { return valid_utf8(text); }
  static json write(char symbol) { return write(std::string(1, symbol)); }
  static json write(judge::Verdict verdict) { return judge::verdict_code(verdict); }

  template <typename Value>
  static json write(const std::optional<Value>& value) {
    return value ? write(*value) : json();
  }

  template <typename Value>
  static json write(const std::vector<Value>& values) {
    json list = json::array();
    for (const Value& value : values) list.push_back(write(value));
    return list;
  }

  template <typename Value>
  static json write(const std::map<std::string, Value>& values) {
    return values;
  }

  template <typename Value>
  static json write(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
      return value;
    } else {
      FieldWriter writer;
      fields(writer, value);
      return std::move(writer.object_);
    }
  }

 private:
  json object_ = json::object();
};

// Reads one JSON value, knowing its place for messages. Throws UsageError.
class FieldReader {
 public:
  // An absent field keeps its default, unless the reader is strict and the field is not optional.
  FieldReader(const nlohmann::json& value, std::string place, bool strict = false)
      : value_(value), place_(std::move(place)), strict_(strict) {}

  void operator()(const char* key, auto& target) const {
    nested(key, [&](const FieldReader& field) { field.read(target); });
  }
  void optional(const char* key, auto& target) const {
    if (value_.contains(key)) (*this)(key, target);
  }
  template <typename Enum>
  void named(const char* key, Enum& target, const EnumNames& names) const {
    nested(key, [&](const FieldReader& field) {
      const auto name = std::ranges::find(names, field.text());
      if (name == names.end()) field.refuse("one of " + join(names, ", "));
      target = static_cast<Enum>(name - names.begin());
    });
  }
  void nested(const char* key, auto list_fields) const {
    if (value_.contains(key)) {
      list_fields(FieldReader(value_.at(key), place_ + ": " + key, strict_));
    } else if (strict_) {
      throw UsageError(place_ + ": " + key + " is missing");
    }
  }
  void printed(const char* key, std::string& text) const { (*this)(key, text); }
  void exact(const std::string& key, std::string& bytes) const {
    if (!value_.contains(key + "_bytes")) return (*this)(key.c_str(), bytes);
    std::vector<uint8_t> values;
    (*this)((key + "_bytes").c_str(), values);
    bytes.assign(values.begin(), values.end());
  }

  void read(std::string& target) const { target = text(); }
  void read(char& symbol) const { symbol = text()[0]; }
  void read(judge::Verdict& target) const {
    const auto verdict = judge::verdict_from_code(text());
    if (!verdict) refuse("a verdict");
    target = *verdict;
  }

  template <typename Value>
  void read(std::optional<Value>& target) const {
    if (!value_.is_null()) read(target.emplace());
  }

  template <typename Value>
  void read(std::vector<Value>& target) const {
    if (!value_.is_array()) refuse("a list");
    for (const auto& item : value_) FieldReader(item, place_, strict_).read(target.emplace_back());
  }

  template <typename Value>
  void read(std::map<std::string, Value>& target) const {
    if (!value_.is_object()) refuse("an object");
    for (const auto& item : value_.items()) (*this)(item.key().c_str(), target[item.key()]);
  }

  template <typename Value>
  void read(Value& target) const {
    if constexpr (std::is_same_v<Value, bool>) {
      if (!value_.is_boolean()) refuse("true or false");
      value_.get_to(target);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      if (!value_.is_number()) refuse("a number");
      value_.get_to(target);
    } else {
      if (!value_.is_object()) refuse("an object");
      fields(*this, target);
    }
  }

 private:
  const std::string& text() const {
    if (!value_.is_string()) refuse("a string");
    return value_.get_ref<const std::string&>();
  }

  [[noreturn]] void refuse(const std::string& wanted) const {
    throw UsageError(place_ + ": expected " + wanted);
  }

  const nlohmann::json& value_;
  std::string place_;
  bool strict_;
};

}  // namespace grader::check
