#include "grader/base/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::inline base {

// Copies yaml-cpp's nodes, so that its header stays in this file.
class YamlReader {
 public:
  YamlReader(std::string origin, std::vector<std::string>* repeats)
      : origin_(std::move(origin)), repeats_(repeats) {}

  std::string place(const YAML::Mark& mark) const {
    return fmt::format("{}:{}:{}", origin_, std::max(mark.line, 0) + 1,
                       std::max(mark.column, 0) + 1);
  }

  Yaml read(const YAML::Node& node, const YAML::Mark& mark, const std::string& key, int depth) {
    Yaml value;
    value.key_ = key;
    value.place_ = place(mark);
    // Aliases can make a short file endless or enormous.
    if (depth > kDeepest || ++values_ > kMostValues)
      value.fail("too many or too deeply nested values");
    if (node.IsScalar()) {
      value.kind_ = Yaml::Kind::kScalar;
      value.scalar_ = node.Scalar();
    } else if (node.IsSequence()) {
      value.kind_ = Yaml::Kind::kList;
      for (const auto& item : node)
        value.children_.push_back(read(item, item.Mark(), key, depth + 1));
    } else if (node.IsMap()) {
      value.kind_ = Yaml::Kind::kMap;
      std::set<std::string> keys;
      for (const auto& entry : node) {
        const std::string& name = entry.first.Scalar();
        value.children_.push_back(read(entry.second, entry.first.Mark(), name, depth + 1));
        if (!entry.first.IsScalar()) value.children_.back().fail("a key must be a plain word");
        if (keys.insert(name).second) continue;
        if (repeats_ == nullptr) value.children_.back().fail("this key is given twice");
        repeats_->push_back(fmt::format("{}: {} is given twice, and the last counts",
                                        value.children_.back().place_, name));
        value.children_.erase(std::ranges::find(value.children_, name, &Yaml::key_));
      }
    }
    return value;
  }

 private:
  static constexpr int kDeepest = 40;
  static constexpr int kMostValues = 50'000;

  std::string origin_;
  std::vector<std::string>* repeats_;
  int values_ = 0;
};

namespace {

// Puts the value's place before a complaint.
auto read_value(const Yaml& value, const auto& read) {
  const std::string& text = value.text();
  try {
    return read(text);
  } catch (const UsageError& error) {
    value.fail(error.what());
  }
}

std::string tab_advice(std::string_view text, int line) {
  const auto lines = split_lines(text);
  const bool tabbed = line >= 0 && static_cast<size_t>(line) < lines.size() &&
                      lines[line].find('\t') != std::string_view::npos;
  return tabbed ? "; indent with spaces, not tabs" : "";
}

}  // namespace

Yaml Yaml::parse(std::string_view bytes, const std::string& origin,
                 std::vector<std::string>* repeats) {
  const std::string text = decode_pasted_text(bytes);
  YamlReader reader(origin, repeats);
  try {
    const YAML::Node root = YAML::Load(text);
    return reader.read(root, root.Mark(), "", 0);
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format("{}: not valid YAML: {}{}", reader.place(error.mark), error.msg,
                                 tab_advice(text, error.mark.line)));
  }
}

Yaml Yaml::load(const fs::path& file, std::vector<std::string>* repeats) {
  constexpr size_t kLargestYaml = 1 << 20;
  return parse(read_file(file, kLargestYaml), file.string(), repeats);
}

const std::vector<Yaml>& Yaml::entries() const {
  if (!is_map() && !is_null()) fail("expected lines of the form 'key: value'");
  return children_;
}

const std::vector<Yaml>& Yaml::items() const {
  if (!is_list() && !is_null()) fail("expected a list, such as [a, b]");
  return children_;
}

const Yaml* Yaml::find(std::string_view key) const {
  for (const Yaml& entry : entries()) {
    if (entry.key_ == key) return &entry;
  }
  return nullptr;
}

const Yaml& Yaml::at(std::string_view key) const {
  const Yaml* entry = find(key);
  if (entry == nullptr) fail(fmt::format("the key '{}' is missing", key));
  return *entry;
}

void Yaml::allow_keys(const std::vector<std::string>& known) const {
  for (const Yaml& entry : entries()) {
    if (contains(known, entry.key_)) continue;
    const std::string advice = suggestion(entry.key_, known);
    entry.fail("unknown key" +
               (advice.empty() ? "; the keys here are " + join(known, ", ") : advice));
  }
}

const std::string& Yaml::text() const {
  if (!is_scalar()) fail(is_null() ? "the value is missing" : "expected a single value");
  return scalar_;
}

std::vector<std::string> Yaml::texts() const {
  std::vector<std::string> values;
  for (const Yaml& item : items()) values.push_back(item.text());
  return values;
}

const std::string& Yaml::one_of(const std::vector<std::string>& choices) const {
  read_value(*this, [&](auto& text) { chosen_value(text, choices); });
  return scalar_;
}

int64_t Yaml::integer(int64_t low, int64_t high) const {
  return read_value(*this, [&](auto& text) { return integer_value(text, low, high); });
}

double Yaml::number(double low, double high) const {
  return read_value(*this, [&](auto& text) { return number_value(text, low, high); });
}

bool Yaml::boolean() const {
  const std::string word = lower_case(text());
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  fail(fmt::format("expected true or false, not '{}'", scalar_));
}

void Yaml::override_with(const Yaml& changes) {
  if (!is_map()) {
    *this = changes;
    return;
  }
  for (const Yaml& change : changes.entries()) {
    const auto same_key = [&](const Yaml& entry) { return entry.key_ == change.key_; };
    const auto existing = std::ranges::find_if(children_, same_key);
    if (existing == children_.end()) {
      children_.push_back(change);
    } else {
      existing->override_with(change);
    }
  }
}

void Yaml::fail(const std::string& cause) const {
  throw UsageError(key_.empty() ? fmt::format("{}: {}", place_, cause)
                                : fmt::format("{}: {}: {}", place_, key_, cause));
}

}  // namespace grader::inline base
