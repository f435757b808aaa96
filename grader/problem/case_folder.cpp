#include "grader/problem/case_folder.h"

#include "grader/base/encoding.h"
#include "grader/base/hash.h"
#include "grader/base/resources.h"

namespace grader::inline problem {

CaseFolder CaseFolder::built_in() {
  CaseFolder folder{.origin = "cases"};
  for (const Resource& file : resources_under("cases/")) {
    folder.files.emplace(file.path, file.content);
  }
  return folder;
}

CaseFolder CaseFolder::load(const fs::path& folder) {
  CaseFolder loaded{.origin = (folder / "").parent_path().string()};
  for (const fs::path& part : list_folder(folder)) {
    if (!fs::is_directory(part)) continue;
    for (const fs::path& file : list_folder(part)) {
      const fs::path kind = file.extension();
      const std::string name = part.filename() / file.filename();
      if (kind == ".txt") loaded.files.emplace(name, decode_text(read_file(file)));
      if (kind == ".in" || kind == ".ans" || kind == ".out")
        loaded.files.emplace(name, test_file_bytes(read_file(file)));
    }
  }
  return loaded;
}

std::vector<Case> CaseFolder::saved_cases(const std::string& problem_id) const {
  std::vector<Case> cases;
  for (const auto& [path, content] : files) {
    if (!path.starts_with(problem_id + "/") || !path.ends_with(".in")) continue;
    Case saved{.name = origin + "/" + path,
               .group = kSavedGroup,
               .input = content,
               .origin = Origin::kSaved};
    for (const char* kind : {".out", ".ans"}) {
      const auto answer = files.find(fs::path(path).replace_extension(kind));
      if (answer != files.end()) saved.answer = answer->second;
    }
    cases.push_back(std::move(saved));
  }
  return cases;
}

Case saved_case_to_run(const Problem& problem, Case saved) {
  saved.input = problem.validate_stored(saved);
  if (problem.info().has_reference) saved.answer.reset();
  return saved;
}

bool save_case(const fs::path& folder, const std::string& input, const std::string& answer) {
  const std::string name = content_name(input);
  if (fs::exists(folder / (name + ".in"))) return false;
  write_file(folder / (name + ".ans"), answer);
  write_file(folder / (name + ".in"), input);
  return true;
}

}  // namespace grader::inline problem
