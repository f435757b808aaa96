#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/formats/format.h"
#include "grader/packages/formats/library_checker_data.h"
#include "grader/packages/formats/library_checker_info.h"
#include "grader/packages/open.h"
#include "grader/statement/statement.h"

namespace grader::packages {
namespace {

constexpr const char* kCorrectSolution = "sol/correct.cpp";

// task.md as plain Markdown in English.
std::string task_as_markdown(const std::string& task, const LibraryCheckerInfo& info) {
  std::string text;
  const bool has_english = task.find("@{lang.en}") != task.npos;
  bool shown = true;
  for (const std::string_view line : split_lines(task)) {
    if (trim(line).starts_with("@{lang.")) {
      shown = trim(line) == "@{lang.end}" || (trim(line) == "@{lang.en}") == has_english;
    } else if (shown && !trim(line).starts_with("@{example.")) {
      text.append(line) += '\n';
    }
  }
  for (const auto& [key, heading] : {std::pair("statement", "Problem Statement"),
                                     {"constraints", "Constraints"},
                                     {"input", "Input"},
                                     {"output", "Output"},
                                     {"sample", "Notes"}})
    text = with_replaced(text, fmt::format("@{{keyword.{}}}", key), heading);
  for (const auto& [name, value] : info.parameters)
    text = with_replaced(text, fmt::format("@{{param.{}}}", name), value.in_statement);
  return text;
}

class LibraryCheckerProblem {
 public:
  LibraryCheckerProblem(fs::path folder, const program::Toolchain& toolchain)
      : folder_(std::move(folder)),
        toolchain_(toolchain),
        info_(read_library_checker_info(folder_ / "info.toml")) {}

  ProblemSpec read() const {
    constexpr int64_t kMemoryMb = 1024;
    ProblemSpec spec{.info = {.title = {info_.title},
                              .time_limit = info_.time_limit,
                              .memory_limit_mb = kMemoryMb,
                              .output_limit_mb = kToolLimits.output_mb,
                              .language_allowances = false,
                              .jury_answers = true},
                     .reference = program(folder_ / kCorrectSolution),
                     .reference_time_limit = 2 * info_.time_limit,
                     .infers_inputs = true,
                     .validators = {{"", program(folder_ / info_.verifier)}},
                     .checkers = {program(folder_ / info_.checker)},
                     .testlib = true,
                     .finished_data = true};
    for (const std::string& key : info_.unknown_keys)
      spec.info.warnings.push_back(fmt::format("info.toml has the unknown key '{}'", key));
    read_cases(spec);
    if (const fs::path task = folder_ / "task.md"; fs::exists(task)) {
      const std::string text = decode_text(read_file(task, statement::kLargestStatement));
      spec.stated_input = statement::read_statement(task_as_markdown(text, info_)).input;
    }
    return spec;
  }

  std::vector<KnownSubmission> submissions() const {
    std::vector<KnownSubmission> known{
        {kCorrectSolution, program(folder_ / kCorrectSolution), {{.permitted = {"AC"}}}}};
    // Its tools know only that a program did not end well, and give a slow one all the memory.
    const auto ours = [](std::vector<std::string> codes) {
      if (contains(codes, "RE")) codes.insert(codes.end(), {"MLE", "OLE"});
      if (contains(codes, "TLE") && !contains(codes, "MLE")) codes.emplace_back("MLE");
      return codes;
    };
    for (const LibraryCheckerInfo::Solution& solution : info_.solutions) {
      if ("sol/" + solution.name == kCorrectSolution) continue;
      VerdictRule rule{.permitted = ours(solution.allowed)};
      if (!solution.expected.empty()) rule.required = ours({solution.expected});
      known.push_back({"sol/" + solution.name,
                       program(folder_ / "sol" / solution.name, solution.is_function),
                       {rule}});
    }
    return known;
  }

 private:
  void read_cases(ProblemSpec& spec) const {
    const auto data = std::make_shared<LibraryCheckerData>(folder_, spec, toolchain_);
    for (const auto& [name, count] : info_.tests) {
      const fs::path file = folder_ / "gen" / name;
      if (file.extension() != ".in") spec.add_stored(data->generated_cases(program(file), count));
      for (int64_t i = 0; file.extension() == ".in" && i < count; ++i) {
        const fs::path written =
            file.parent_path() / fmt::format("{}_{:02}.in", file.stem().string(), i);
        if (!fs::exists(written)) throw UsageError(written.string() + ": no such file");
        spec.add_stored({data->written_case(written)});
      }
    }
    if (spec.stored.empty()) throw UsageError((folder_ / "info.toml").string() + " lists no tests");
    std::stable_partition(spec.stored.begin(), spec.stored.end(),
                          [](const StoredCase& test) { return test.group == kSampleGroup; });
  }

  fs::path parameters_header() const {
    std::string text;
    for (const auto& [name, value] : info_.parameters)
      text += fmt::format("#define {} {}\n", name, value.in_code);
    return toolchain_.kept_folder("params.h " + text, [&](const fs::path& folder) {
      write_file(folder / "params.h", text);
      return true;
    }) / "params.h";
  }

  // With params.h, and those of the shared headers that it names, as if they were on its path.
  program::Source program(const fs::path& file, bool is_function = false) const {
    program::Source source = required_program(file, toolchain_);
    const auto dialect = toolchain_.dialect_of(source);
    if (dialect != source::Dialect::kCpp && dialect != source::Dialect::kC) return source;
    std::string texts = read_file(file);
    for (const fs::path& companion : source.companions) texts += read_file(companion);
    const auto add = [&](const fs::path& name, const fs::path& found) {
      if (const auto before = source.known_as.find(name); before != source.known_as.end())
        std::erase(source.companions, before->second);
      source.known_as[name] = source.companions.emplace_back(found);
      texts += read_file(found);
    };
    for (const fs::path& part :
         is_function ? visible_entries(folder_ / "grader") : std::vector<fs::path>())
      add(part.filename(), part);
    for (const fs::path& shared : visible_entries(shared_folder_of(folder_))) {
      const std::string name = shared.filename();
      if (texts.find(name) != texts.npos && !source.known_as.contains(name)) add(name, shared);
    }
    if (texts.find("params.h") != texts.npos)
      add((folder_ / "params.h").lexically_relative(file.parent_path()), parameters_header());
    return source;
  }

  fs::path folder_;
  const program::Toolchain& toolchain_;
  LibraryCheckerInfo info_;
};

bool is_library_checker_problem(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / "info.toml", unreadable) &&
         fs::is_directory(folder / "sol", unreadable);
}

}  // namespace

fs::path shared_folder_of(const fs::path& problem) {
  if (!is_library_checker_problem(problem)) return {};
  const fs::path above = fs::weakly_canonical(problem).parent_path();
  return (fs::is_directory(above / "common") ? above : above.parent_path()) / "common";
}

const ProblemFormat kLibraryCheckerFormat =
    format_read_by<LibraryCheckerProblem>(is_library_checker_problem);

}  // namespace grader::packages
