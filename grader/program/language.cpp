#include "grader/program/language.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/standard.h"

namespace grader::program {
namespace {

Words optional_words(const Yaml& entry, std::string_view key) {
  const Yaml* value = entry.find(key);
  return value == nullptr ? Words() : value->texts();
}

Allowance read_allowance(const Yaml* entry) {
  Allowance allowance;
  if (entry == nullptr) return allowance;
  entry->allow_keys({"times", "plus"});
  if (const Yaml* times = entry->find("times")) allowance.times = times->number(0.01, 1000);
  if (const Yaml* plus = entry->find("plus")) allowance.plus = plus->number(0, 1 << 20);
  return allowance;
}

Language::Family read_family(const Yaml* entry) {
  static const Words names{"other", "c",          "cpp",  "python",
                           "java",  "javascript", "rust", "executable"};
  if (entry == nullptr) return Language::Family::kOther;
  const auto found = std::find(names.begin(), names.end(), entry->one_of(names));
  return static_cast<Language::Family>(found - names.begin());
}

Language read_language(const Yaml& entry) {
  entry.allow_keys({"extensions", "install", "locate", "compile", "run", "sanitize", "environment",
                    "readable", "time", "memory", "family", "newer_standards", "version", "primer",
                    "problem_flags", "probe"});
  Language language{.name = entry.key(),
                    .family = read_family(entry.find("family")),
                    .locate = optional_words(entry, "locate"),
                    .compile = optional_words(entry, "compile"),
                    .run = entry.at("run").texts(),
                    .sanitize = optional_words(entry, "sanitize"),
                    .readable = optional_words(entry, "readable"),
                    .time = read_allowance(entry.find("time")),
                    .memory = read_allowance(entry.find("memory"))};
  if (language.run.empty()) entry.at("run").fail("the command is empty");
  if (language.compile.empty() && (language.is_c_or_cpp() || !language.sanitize.empty() ||
                                   language.family == Language::Family::kJava)) {
    entry.fail("this language needs a compile command");
  }
  for (const Yaml& extension : entry.at("extensions").items()) {
    if (!extension.text().starts_with('.')) extension.fail("an extension starts with a dot");
    language.extensions.push_back(lower_case(extension.text()));
  }
  language.problem_flags = optional_words(entry, "problem_flags");
  language.newer_standards = optional_words(entry, "newer_standards");
  for (const std::string& name : language.newer_standards) {
    try {
      require_standard(name);
    } catch (const UsageError& error) {
      entry.at("newer_standards").fail(error.what());
    }
  }
  if (const Yaml* primer = entry.find("primer")) language.primer = primer->text();
  if (const Yaml* probe = entry.find("probe")) language.probe = probe->text();
  if (const Yaml* version = entry.find("version")) language.version = version->text();
  if (const Yaml* install = entry.find("install")) language.install = install->text();
  if (const Yaml* environment = entry.find("environment")) {
    for (const Yaml& variable : environment->entries()) {
      language.environment.push_back(variable.key() + "=" + variable.text());
    }
  }
  return language;
}

std::string expand_inside(const std::string& word, const std::map<std::string, Words>& values) {
  std::string result;
  size_t done = 0;
  for (size_t open = 0; (open = word.find('{', open)) != std::string::npos; ++open) {
    const size_t close = word.find('}', open);
    if (close == std::string::npos) break;
    const auto value = values.find(word.substr(open + 1, close - open - 1));
    if (value == values.end()) continue;
    result += word.substr(done, open - done);
    // An empty entry in a search path would mean the working folder.
    if (value->second.empty() && result.ends_with(':')) result.pop_back();
    result += join(value->second, ":");
    done = close + 1;
  }
  return result + word.substr(done);
}

}  // namespace

std::optional<source::Dialect> Language::dialect() const {
  switch (family) {
    case Family::kC:
      return source::Dialect::kC;
    case Family::kCpp:
      return source::Dialect::kCpp;
    case Family::kPython:
      return source::Dialect::kPython;
    case Family::kJava:
      return source::Dialect::kJava;
    default:
      return std::nullopt;
  }
}

bool Language::takes(const fs::path& file) const {
  return contains(extensions, lower_case(file.extension().string()));
}

std::vector<Language> read_languages(const Yaml& section) {
  std::vector<Language> languages;
  for (const Yaml& entry : section.entries()) languages.push_back(read_language(entry));
  return languages;
}

Words expand(const Words& pattern, const std::map<std::string, Words>& values) {
  Words words;
  for (const std::string& word : pattern) {
    const bool braced = word.starts_with('{') && word.ends_with('}');
    const auto whole = braced ? values.find(word.substr(1, word.size() - 2)) : values.end();
    if (whole == values.end()) {
      words.push_back(expand_inside(word, values));
    } else {
      words.insert(words.end(), whole->second.begin(), whole->second.end());
    }
  }
  return words;
}

}  // namespace grader::program
