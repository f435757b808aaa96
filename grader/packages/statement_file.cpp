#include "grader/packages/statement_file.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::packages {
namespace {

// The best first.
const std::vector<std::string> kStatementExtensions{".html", ".htm", ".md", ".tex", ".txt"};

bool is_file(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

bool is_baekjoon_readme(const fs::path& file) {
  std::string text;
  try {
    text = decode_pasted_text(read_file(file, statement::kLargestStatement));
  } catch (const UsageError&) {
    return false;
  }
  std::vector<std::string> headings;
  for (std::string_view line : split_lines(text)) {
    if (!line.starts_with('#')) continue;
    line.remove_prefix(std::min(line.find_first_not_of('#'), line.size()));
    headings.emplace_back(trim(line));
  }
  return contains(headings, "입력") && contains(headings, "출력");
}

statement::Statement statement_from(std::string_view bytes) {
  constexpr const char* kAdvice = "; paste its text into a file, or give - and paste it here";
  if (bytes.starts_with("%PDF-")) throw UsageError(std::string("a PDF cannot be read") + kAdvice);
  const std::string text = decode_pasted_text(bytes);
  if (text.find('\0') != std::string::npos || bytes.starts_with("{\\rtf"))
    throw UsageError(std::string("it is not HTML, Markdown, LaTeX or plain text") + kAdvice);
  if (trim(text).empty()) throw UsageError("it is empty");
  return statement::read_statement(text);
}

fs::path kept_files(const std::map<std::string, std::string>& files,
                    const program::Toolchain& toolchain) {
  std::string key = "statement";
  for (const auto& [name, content] : files) key += " " + name + " " + sha256(content);
  return toolchain.kept_folder(key, [&](const fs::path& folder) {
    for (const auto& [name, content] : files) write_file(folder / name, content);
    return true;
  });
}

bool has_input(const StoredCase& stored, const std::string& input) {
  // White space may differ, but a much larger file is not worth reading.
  if (stored.make_input || fs::file_size(stored.input) > 4 * input.size() + 64) return false;
  return split_tokens(decode_pasted_text(read_file(stored.input))) == split_tokens(input);
}

void search_by_inference(ProblemSpec& spec) {
  spec.infers_inputs = true;
  std::erase_if(spec.notes, [](const Note& note) { return note.id == "samples-only"; });
}

}  // namespace

StatementFile read_statement_file(const fs::path& file, const program::Toolchain& toolchain) {
  const bool is_piped = file == "-";
  StatementFile read{is_piped ? "stdin" : file.string(), file,
                     is_piped ? read_standard_input(statement::kLargestStatement)
                              : read_file(file, statement::kLargestStatement)};
  try {
    read.content = statement_from(read.bytes);
  } catch (const UsageError& error) {
    throw UsageError(read.name + ": " + error.what());
  }
  if (is_piped || !is_file(file) || file.string().starts_with("/dev/"))
    read.file = kept_files({{"statement.txt", read.bytes}}, toolchain) / "statement.txt";
  return read;
}

fs::path statement_in(const fs::path& folder) {
  for (const std::string& extension : kStatementExtensions) {
    if (fs::path file = folder / ("statement" + extension); is_file(file)) return file;
  }
  const fs::path readme = folder / "README.md";
  return is_file(readme) && is_baekjoon_readme(readme) ? readme : fs::path();
}

fs::path statement_of_package(const fs::path& folder) {
  if (fs::path own = statement_in(folder); !own.empty()) return own;
  for (const char* place : {"statement", "problem_statement", "statements/english",
                            "statements/.html/english", "statements/korean"}) {
    for (const char* stem : {"problem.en", "problem", "problem.ko"}) {
      for (const std::string& extension : kStatementExtensions) {
        if (fs::path file = folder / place / (stem + extension); is_file(file)) return file;
      }
    }
  }
  return {};
}

fs::path name_for_copy(const StatementFile& statement) {
  const std::string extension = lower_case(statement.file.extension().string());
  return "statement" + (contains(kStatementExtensions, extension) ? extension : ".txt");
}

std::vector<StoredCase> samples_in(const StatementFile& statement,
                                   const std::vector<StoredCase>& known,
                                   const program::Toolchain& toolchain) {
  if (statement.content.is_interactive) return {};
  std::vector<StoredCase> samples;
  std::map<std::string, std::string> files;
  std::vector<std::vector<std::string_view>> seen;
  for (const statement::Example& example : statement.content.examples) {
    const auto is_same = [&](const StoredCase& stored) { return has_input(stored, example.input); };
    seen.push_back(split_tokens(example.input));
    if (std::ranges::count(seen, seen.back()) > 1 || std::ranges::any_of(known, is_same)) continue;
    const std::string name = fmt::format("statement-{}", seen.size());
    StoredCase& sample = samples.emplace_back(StoredCase{name, kSampleGroup, name + ".in"});
    files[sample.input] = example.input;
    if (!trim(example.answer).empty()) files[sample.answer = name + ".out"] = example.answer;
  }
  if (samples.empty()) return samples;
  const fs::path folder = kept_files(files, toolchain);
  for (StoredCase& sample : samples) {
    sample.input = folder / sample.input;
    if (!sample.answer.empty()) sample.answer = folder / sample.answer;
  }
  return samples;
}

bool takes_rules(const ProblemSpec& spec) {
  return spec.generators.empty() && spec.description_file.empty() && !spec.is_interactive();
}

void take_rules(const StatementFile& statement, ProblemSpec& spec) {
  if (!takes_rules(spec) || statement.content.is_interactive) return;
  spec.stated_input = statement.content.input;
  search_by_inference(spec);
}

void take_limits(const std::vector<std::string>& limits, ProblemSpec& spec) {
  if (limits.empty()) return;
  if (!spec.description_file.empty()) {
    throw UsageError(fmt::format("--limits cannot change a description; edit the limits in {}",
                                 spec.description_file.string()));
  }
  if (!spec.generators.empty()) {
    throw UsageError(fmt::format("--limits cannot steer a generator; edit {} or its arguments",
                                 spec.generators.front().file.string()));
  }
  if (spec.is_interactive())
    throw UsageError("--limits cannot describe an interactor's input; write an input.yaml for it");
  spec.stated_limits = statement::read_limits(join(limits, "\n"));
  search_by_inference(spec);
}

bool takes_tolerance(const ProblemSpec& spec) {
  const auto has_one = [](const CaseRules& rules) {
    return std::ranges::any_of(rules.checker_arguments,
                               [](const std::string& flag) { return flag.starts_with("float_"); });
  };
  return spec.checkers.empty() && !spec.interactor && spec.comparison == Comparison() &&
         !has_one(spec.rules) && std::ranges::none_of(spec.stored, has_one, &StoredCase::rules);
}

void take_tolerance(double tolerance, ProblemSpec& spec) {
  const auto add_to = [&](Arguments& flags) {
    flags.insert(flags.begin(), {"float_tolerance", fmt::format("{}", tolerance)});
  };
  add_to(spec.rules.checker_arguments);
  for (StoredCase& stored : spec.stored) add_to(stored.rules.checker_arguments);
}

}  // namespace grader::packages
