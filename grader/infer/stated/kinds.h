#pragma once

#include <map>
#include <mutex>

#include "grader/infer/column.h"
#include "grader/infer/infer.h"

namespace grader::infer {

// Tells text from numbers, by the claims and else by the reference. Any thread may use it.
class Kinds {
 public:
  // The evidence must outlive it.
  explicit Kinds(const Evidence& evidence);

  // As Context::is_text.
  std::optional<bool> is_text(const std::string& name, const Column& column) const;

 private:
  std::optional<bool> as_claimed(const std::string& name, const std::vector<Token>& tokens) const;
  std::optional<bool> as_read(const std::vector<Token>& tokens) const;

  const Evidence& evidence_;
  std::vector<statement::Formula> rules_;
  mutable std::mutex mutex_;
  // By where the first token stands, and how many there are.
  mutable std::map<std::pair<const char*, size_t>, bool> read_as_numbers_;
};

}  // namespace grader::infer
