#include "grader/packages/case_files.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>

#include "grader/base/text.h"

namespace grader::packages {
namespace {

using Words = std::vector<std::string>;

enum class FileRole { kUnmarked, kInput, kAnswer, kForeign };

struct CaseFile {
  fs::path path;
  FileRole role = FileRole::kUnmarked;
  // What an input's path has in common with its answer's.
  Words key;
  bool used = false;
};

bool is_numeral(const std::string& word) {
  return !word.empty() && std::isdigit(static_cast<unsigned char>(word.front())) != 0;
}

// The runs of letters and of digits, in lower case. A capital after a small letter starts a word.
Words words_of_name(const std::string& name) {
  Words words;
  unsigned char last = ' ';
  const auto in_word = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0; };
  for (const unsigned char c : name) {
    if (in_word(c)) {
      const bool starts = !in_word(last) || (std::isdigit(c) != 0) != (std::isdigit(last) != 0) ||
                          (std::isupper(c) != 0 && std::islower(last) != 0);
      if (starts) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    last = c;
  }
  return words;
}

FileRole role_of_word(const std::string& word) {
  static const Words inputs{"in", "inp", "input", "inputs"};
  static const Words answers{"out", "output", "outputs", "ans", "answer", "answers", "expected"};
  if (contains(inputs, word)) return FileRole::kInput;
  return contains(answers, word) ? FileRole::kAnswer : FileRole::kUnmarked;
}

// a.out is usually a compiler's.
bool is_compiled(const fs::path& file) {
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 4);
  return start == "\177ELF";
}

// The last word of the path that marks a role decides it.
CaseFile classify_file(const fs::path& path, const fs::path& folder) {
  CaseFile file{path};
  fs::path name = path.lexically_relative(folder);
  if (lower_case(name.extension().string()) == ".txt") name.replace_extension();
  const std::string ending = join(words_of_name(name.extension()), "");
  const bool answer_ending = contains({"a", "ok", "exp", "sol", "res"}, ending);
  if (answer_ending) name.replace_extension();
  for (std::string& word : words_of_name(name)) {
    const FileRole role = role_of_word(word);
    if (role == FileRole::kUnmarked) {
      file.key.push_back(std::move(word));
    } else {
      file.role = role;
    }
  }
  if (answer_ending) file.role = FileRole::kAnswer;
  const bool known_ending = ending.empty() || answer_ending || is_numeral(ending) ||
                            role_of_word(ending) != FileRole::kUnmarked ||
                            path.extension() == ".txt";
  if (!known_ending || !fs::is_regular_file(path) ||
      (file.role != FileRole::kUnmarked && is_compiled(path))) {
    file.role = FileRole::kForeign;
  }
  return file;
}

void list_case_files(const fs::path& folder, bool any_depth, std::vector<fs::path>& files) {
  for (const fs::path& entry : visible_entries(folder)) {
    std::error_code unreadable;
    if (!fs::is_directory(entry, unreadable)) {
      if (any_depth || (fs::is_regular_file(entry, unreadable) && access(entry.c_str(), R_OK) == 0))
        files.push_back(entry);
    } else if (any_depth ||
               (role_of_word(lower_case(entry.filename().string())) != FileRole::kUnmarked &&
                !fs::is_symlink(entry) && access(entry.c_str(), R_OK | X_OK) == 0)) {
      list_case_files(entry, any_depth, files);
    }
  }
}

// Of several answers, one called "out" is the likeliest to be a program's own output.
int answer_rank(const CaseFile& answer) {
  const Words words = words_of_name(answer.path.filename());
  return contains(words, "out") || contains(words, "output") ? 0 : 1;
}

// Pairs files that have the same key.
void pair_files(const std::vector<CaseFile*>& files, std::vector<StoredCase>& cases) {
  const auto with_role = [&](FileRole role) {
    std::vector<CaseFile*> found = files;
    std::erase_if(found, [&](const CaseFile* file) { return file->role != role; });
    return found;
  };
  std::vector<CaseFile*> inputs = with_role(FileRole::kInput);
  const std::vector<CaseFile*> answers = with_role(FileRole::kAnswer);
  if (inputs.empty()) {
    // Such as 01 with 01.a. With no answer, only a bare number is taken for an input.
    inputs = with_role(FileRole::kUnmarked);
    std::erase_if(inputs, [&](const CaseFile* file) {
      return (answers.empty() && !parse_integer(file->path.filename().string())) ||
             is_compiled(file->path);
    });
  }
  for (CaseFile* input : inputs) {
    // Where several inputs compete, the names must differ in nothing but their role.
    const auto rest = [](const CaseFile* file) {
      fs::path path = fs::path(file->path).replace_extension();
      if (file->path.extension() != ".txt") return path.string();
      std::string text = path;
      for (const char* word : {"output", "input", "out", "in"})
        text = with_replaced(text, word, "");
      return text + ".txt";
    };
    CaseFile* best = nullptr;
    for (CaseFile* answer : answers) {
      if (answer->used || (inputs.size() > 1 && rest(answer) != rest(input))) continue;
      if (best == nullptr || answer_rank(*answer) > answer_rank(*best)) best = answer;
    }
    input->used = true;
    if (best != nullptr) best->used = true;
    cases.push_back({.input = input->path, .answer = best == nullptr ? fs::path() : best->path});
  }
}

CaseFiles cases_in(const fs::path& folder, bool only_cases, const std::string& group,
                   const fs::path& base) {
  std::vector<fs::path> paths;
  list_case_files(folder, only_cases, paths);
  std::vector<CaseFile> files;
  files.reserve(paths.size());
  std::map<Words, std::vector<CaseFile*>> by_key;
  for (const fs::path& path : paths) {
    CaseFile& file = files.emplace_back(classify_file(path, folder));
    file.path = file.path.lexically_normal();
    by_key[file.key].push_back(&file);
  }
  CaseFiles found;
  for (const auto& [key, alike] : by_key) pair_files(alike, found.cases);
  std::ranges::sort(found.cases, naturally_before, &StoredCase::input);
  for (StoredCase& stored : found.cases) {
    fs::path name =
        base.empty() ? stored.input : stored.input.lexically_relative(base.lexically_normal());
    if (name.extension() == ".in") name.replace_extension();
    stored.name = name;
    stored.group = group;
  }
  for (const CaseFile& file : files) {
    const bool marked = file.role == FileRole::kInput || file.role == FileRole::kAnswer;
    if (!file.used && (only_cases || marked)) found.unused.push_back(file.path);
  }
  return found;
}

// Where a.cpp and b.cpp lie with a1.in and b1.in, each has its own.
void keep_own_samples(CaseFiles& found, const fs::path& program) {
  const Words own = words_of_name(program.stem());
  const auto is_own = [&](const StoredCase& stored) {
    const Words words = words_of_name(stored.input.filename());
    return words.size() >= own.size() && std::equal(own.begin(), own.end(), words.begin());
  };
  if (std::ranges::any_of(found.cases, is_own)) found.drop_if(std::not_fn(is_own));
}

}  // namespace

bool naturally_before(const fs::path& first, const fs::path& second) {
  const auto order = [](const fs::path& path) {
    return std::pair(natural_key(join(words_of_name(path), " ")), path);
  };
  return order(first) < order(second);
}

void CaseFiles::add(CaseFiles more) {
  for (StoredCase& stored : more.cases) cases.push_back(std::move(stored));
  for (fs::path& file : more.unused) unused.push_back(std::move(file));
}

void CaseFiles::drop_if(const std::function<bool(const StoredCase&)>& unwanted) {
  std::erase_if(cases, [&](const StoredCase& stored) {
    if (!unwanted(stored)) return false;
    unused.push_back(stored.input);
    if (!stored.answer.empty()) unused.push_back(stored.answer);
    return true;
  });
}

CaseFiles find_cases(const fs::path& folder, const std::string& group, const fs::path& base) {
  return cases_in(folder, /*only_cases=*/true, group, base);
}

CaseFiles find_cases_among_files(const fs::path& folder) {
  if (access(folder.c_str(), R_OK | X_OK) != 0) return {};
  return cases_in(folder, /*only_cases=*/false, kSampleGroup, {});
}

CaseFiles find_samples_near(const fs::path& program) {
  const fs::path home = program.has_parent_path() ? program.parent_path() : ".";
  // An editor leaves an empty input.txt and output.txt for the next run.
  const auto is_blank = [](const StoredCase& stored) {
    return fs::is_empty(stored.input) || (!stored.answer.empty() && fs::is_empty(stored.answer) &&
                                          stored.answer.stem() == "output");
  };
  CaseFiles found;
  for (const char* name : {"samples", "test", "tests"}) {
    CaseFiles inner = find_cases_among_files(home / name);
    if (!inner.cases.empty()) {
      inner.unused.clear();
      for (const fs::path& entry : visible_entries(home / name)) {
        const fs::path path = entry.lexically_normal();
        const auto uses = [&](const StoredCase& stored) {
          return stored.input == path || stored.answer == path ||
                 stored.input.parent_path() == path || stored.answer.parent_path() == path;
        };
        if (std::ranges::none_of(inner.cases, uses)) inner.unused.push_back(path);
      }
    }
    found.add(std::move(inner));
  }
  CaseFiles beside = find_cases_among_files(home);
  beside.drop_if(
      [&](const StoredCase& stored) { return !found.cases.empty() || is_blank(stored); });
  found.add(std::move(beside));
  keep_own_samples(found, program);
  return found;
}

std::string unused_files_remark(const std::vector<fs::path>& files) {
  if (files.empty()) return "";
  constexpr size_t kMostNamed = 20;
  Words names(files.begin(), files.begin() + std::min(files.size(), kMostNamed));
  if (files.size() > kMostNamed)
    names.push_back(fmt::format("and {} more", files.size() - kMostNamed));
  return "Not used: " + join(names, ", ");
}

}  // namespace grader::packages
