#include "grader/course/intake/source_choice.h"

#include <algorithm>
#include <regex>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/course/intake/found_code.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

struct SourceFile {
  const HandedFile* file = nullptr;
  std::string language;  // Empty for a header.
  // Its words, and those of its lines that bring in other files, each between spaces.
  std::string words;
  std::string imports;

  std::string stem() const { return file->name.stem().string(); }
  // It came out of a text file or a notebook.
  bool is_unwrapped() const { return may_wrap_code(file->name); }
  bool says(std::string_view word) const {
    return words.find(fmt::format(" {} ", word)) != std::string::npos;
  }
  bool can_start() const { return says("main") || says("input") || says("stdin"); }
};

std::string spaced_words(std::string_view text) {
  std::string words = fmt::format(" {} ", text);
  std::ranges::replace_if(
      words, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '_'; }, ' ');
  return words;
}

SourceFile read_source(const HandedFile& file, const FileKinds& kinds) {
  constexpr size_t kEnoughToTell = 1 << 20;
  const std::string text = decode_text(read_file(file.copy).substr(0, kEnoughToTell));
  SourceFile source{&file, is_header(file.name) ? "" : kinds.language_of(file.copy),
                    spaced_words(text)};
  for (const std::string_view line : split_lines(text)) {
    const bool local_include =
        line.find("include") != std::string_view::npos && line.find('"') != std::string_view::npos;
    if (local_include || line.find("import") != std::string_view::npos ||
        line.find("require") != std::string_view::npos) {
      source.imports += spaced_words(line);
    }
  }
  return source;
}

bool uses(const SourceFile& user, const SourceFile& other) {
  if (&user == &other) return false;
  const bool header_involved = user.language.empty() || other.language.empty();
  if (!header_involved && user.language != other.language) return false;
  const std::string extension = lower_case(other.file->copy.extension().string());
  // These languages need no import for a neighbour.
  if (extension == ".java" || extension == ".kt") {
    return !other.says("main") && user.says(other.stem());
  }
  const bool rival = extension.starts_with(".c") && other.says("main");
  return !rival && user.imports.find(spaced_words(other.stem())) != std::string::npos;
}

// The program, then all that it uses, directly or not.
std::vector<const SourceFile*> with_companions(const SourceFile& program,
                                               const std::vector<SourceFile>& sources) {
  std::vector<const SourceFile*> used{&program};
  for (size_t i = 0; i < used.size(); ++i) {
    for (const SourceFile& other : sources) {
      const auto same_name = [&](const SourceFile* kept) {
        return kept->file->name.filename() == other.file->name.filename();
      };
      if (uses(*used[i], other) && std::ranges::none_of(used, same_name)) used.push_back(&other);
    }
  }
  return used;
}

bool looks_set_aside(const fs::path& name) {
  return std::ranges::any_of(
      std::array{"test", "tests", "old", "backup", "bak", "copy", "draft", "template", "복사본"},
      [&](const char* word) { return name_contains(name.string(), word); });
}

// Greater is likelier to be what the student meant.
auto likelihood(const SourceFile& source, const std::string& problem, const FileKinds& kinds) {
  const fs::path& name = source.file->name;
  const std::string stem = name_key(source.stem());
  return std::tuple(!source.is_unwrapped(), source.can_start(),
                    problem_of(*source.file, kinds) == problem, !looks_set_aside(name),
                    source.file->upload, stem == "main" || stem == "solution",
                    -std::distance(name.begin(), name.end()),
                    name_contains(source.stem(), "final") || name_contains(source.stem(), "최종"),
                    natural_key(source.stem()), natural_key(name.string()), name.string());
}

std::string name_list(std::vector<std::string> names) {
  constexpr size_t kMostNamed = 5;
  if (names.size() > kMostNamed) {
    names.resize(kMostNamed);
    names.emplace_back("…");
  }
  return join(names, ", ");
}

Note no_code_remark(const HandIn& hand_in, const std::string& problem, bool other_code) {
  std::vector<std::string> names;
  for (const HandedFile& file : hand_in.files) names.push_back(file.name.string());
  if (names.empty()) return {"no-code", phrase("No files were handed in.")};
  if (other_code) {
    return {"no-code",
            phrase("No file is named for problem {} among: {}.", problem, name_list(names))};
  }
  return {"no-code", phrase("No source file in a known language among: {}.", name_list(names))};
}

std::string problem_in_readme(const fs::path& readme) {
  static const std::regex heading(R"(# \[.*\] .* - (\d+) *)");
  constexpr size_t kLongestHeading = 300;
  if (!fs::is_regular_file(readme)) return "";
  const std::string text = decode_text(read_file(readme));
  const std::string line = text.substr(0, std::min(text.find('\n'), kLongestHeading));
  std::smatch parts;
  return std::regex_match(line, parts, heading) ? parts.str(1) : "";
}

bool holds_source(const HandedFile& file, const FileKinds& kinds) {
  return !file.copy.empty() && (kinds.is_source(file.copy) || is_header(file.name));
}

program::Source source_of(const std::vector<const SourceFile*>& used) {
  program::Source source{used.front()->file->copy};
  for (size_t i = 1; i < used.size(); ++i) source.companions.push_back(used[i]->file->copy);
  return source;
}

bool is_placed_by_title(const HandedFile& file, const std::string& problem,
                        const FileKinds& kinds) {
  const auto titles = kinds.titles.find(problem);
  return kinds.several_problems && file.chosen_for.empty() && titles != kinds.titles.end() &&
         !name_contains(file.name.string(), problem) &&
         title_in(file.name.string(), titles->second);
}

}  // namespace

std::string problem_of(const HandedFile& file, const FileKinds& kinds) {
  if (!file.chosen_for.empty()) return file.chosen_for;
  std::string problem = problem_in_readme(file.copy.parent_path() / "README.md");
  if (!problem.empty()) return problem;
  bool in_hub = false;
  for (const fs::path& step : file.name) {
    const std::string part = step.string();
    std::string number = part.substr(0, part.find(". "));
    if (in_hub && parse_integer(number)) return number;
    in_hub |= part == "백준" || part == "프로그래머스";
    if (std::string id = kinds.problem_named(part); !id.empty()) problem = std::move(id);
  }
  return problem;
}

SourceChoice choose_source(const HandIn& hand_in, const std::string& problem,
                           const FileKinds& kinds) {
  std::vector<SourceFile> sources;
  bool other_code = false;
  for (const HandedFile& file : hand_in.files) {
    if (!holds_source(file, kinds)) continue;
    const std::string own = problem_of(file, kinds);
    if (own.empty() || own == problem) sources.push_back(read_source(file, kinds));
    other_code |= !own.empty() || kinds.several_problems;
  }
  std::vector<const SourceFile*> candidates;
  for (const SourceFile& source : sources) {
    const bool named = !kinds.several_problems || problem_of(*source.file, kinds) == problem;
    if (named && !source.language.empty()) candidates.push_back(&source);
  }
  if (candidates.empty()) return {.remarks = {no_code_remark(hand_in, problem, other_code)}};

  const SourceFile* chosen = std::ranges::max(candidates, {}, [&](const SourceFile* source) {
    return std::pair(source->file->chosen_for == problem, likelihood(*source, problem, kinds));
  });
  const std::vector<const SourceFile*> parts = with_companions(*chosen, sources);
  SourceChoice choice{source_of(parts), chosen->file->name.string()};
  for (const SourceFile* used : parts) std::erase(candidates, used);
  if (is_placed_by_title(*chosen->file, problem, kinds)) {
    choice.remarks.push_back(
        {"placed-by-title",
         phrase("{} was graded as problem {}, going by its name.", choice.name, problem)});
  }
  if (chosen->is_unwrapped()) {
    choice.remarks.push_back({"found-code", phrase("The code in {} was graded as {}.", choice.name,
                                                   chosen->file->copy.filename().string())});
  }
  std::vector<std::string> others;
  others.reserve(candidates.size());
  for (const SourceFile* source : candidates) others.push_back(source->file->name.string());
  if (!others.empty()) {
    choice.remarks.push_back(
        {"several-files", phrase("Several files could be the solution. {} was graded, and not: {}.",
                                 choice.name, name_list(others))});
  }
  return choice;
}

bool has_source_for(const HandIn& hand_in, const std::string& problem, const FileKinds& kinds) {
  return std::ranges::any_of(hand_in.files, [&](const HandedFile& file) {
    if (!holds_source(file, kinds) || is_header(file.name)) return false;
    const std::string own = problem_of(file, kinds);
    return own == problem || (own.empty() && !kinds.several_problems);
  });
}

std::vector<UnnamedProgram> unnamed_programs(const HandIn& hand_in, const FileKinds& kinds) {
  std::vector<SourceFile> sources;
  for (const HandedFile& file : hand_in.files) {
    if (holds_source(file, kinds) && problem_of(file, kinds).empty())
      sources.push_back(read_source(file, kinds));
  }
  std::vector<const SourceFile*> candidates;
  for (const SourceFile& source : sources) {
    if (!source.language.empty()) candidates.push_back(&source);
  }
  std::ranges::sort(candidates, std::greater{},
                    [&](const SourceFile* source) { return likelihood(*source, "", kinds); });
  constexpr size_t kMostTried = 20;
  candidates.resize(std::min(candidates.size(), kMostTried));
  std::vector<UnnamedProgram> programs;
  programs.reserve(candidates.size());
  for (const SourceFile* source : candidates) {
    programs.push_back({static_cast<size_t>(source->file - hand_in.files.data()),
                        source_of(with_companions(*source, sources))});
  }
  return programs;
}

}  // namespace grader::course
