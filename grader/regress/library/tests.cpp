#include "grader/regress/library/tests.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/open.h"
#include "grader/packages/outside_program.h"
#include "grader/packages/zipped.h"

namespace grader::regress {
namespace {

// By the name in lower case.
using ProblemIndex = std::multimap<std::string, fs::path>;

void index_problems(const fs::path& folder, int depth, ProblemIndex& index) {
  if (packages::is_zipped(folder)) {
    if (!fs::exists(fs::path(folder).replace_extension()))
      index.emplace(lower_case(folder.stem().string()), folder);
  } else if (packages::is_problem_folder(folder)) {
    // A bare name could be taken for a built-in problem's id.
    index.emplace(lower_case(folder_name(folder)),
                  folder.has_parent_path() ? folder : "." / folder);
  } else if (depth > 0) {
    for (const fs::path& entry : visible_entries(folder)) index_problems(entry, depth - 1, index);
  }
}

bool is_under_name_of(const std::string& host, const fs::path& problem) {
  const std::string path = lower_case(problem.parent_path().string());
  const std::string labels = with_replaced(with_replaced(host, ".", " "), "u-aizu", "aizu aoj");
  std::vector<std::string_view> words = split_tokens(labels);
  if (!words.empty()) words.pop_back();
  return std::ranges::any_of(words, [&](std::string_view word) {
    return word.size() > 2 && !contains({"www", "judge", "onlinejudge"}, word) &&
           path.find(word) != path.npos;
  });
}

// Judges number their problems alike, so an id alone decides only where nothing competes for it.
void find_problem(const ProblemIndex& index, const fs::path& problems, bool is_contested,
                  LibraryTest& test) {
  const ProblemAddress address = address_of(test.marks.problem);
  const auto [first, last] = index.equal_range(lower_case(address.id));
  std::vector<std::string> found;
  for (auto each = first; each != last; ++each) {
    if ((!is_contested && std::next(first) == last) || is_under_name_of(address.host, each->second))
      found.push_back(each->second);
  }
  if (found.size() == 1) {
    test.folder = found.front();
  } else if (first == last) {
    test.marks.skipped =
        problems.empty() ? fmt::format("give --problems with a folder that holds {}", address.id)
                         : fmt::format("{} is not in {}", address.id, problems.string());
  } else {
    test.marks.skipped =
        fmt::format("it is not clear which {} is {}'s; put that in a folder named after the site",
                    address.id, address.host);
  }
}

void add_tests(const fs::path& library, const fs::path& folder, const program::Toolchain& toolchain,
               std::vector<LibraryTest>& tests) {
  constexpr uintmax_t kLongestTest = 1 << 20;
  for (const fs::path& entry : visible_entries(folder)) {
    if (fs::is_directory(entry) && !fs::is_symlink(entry) && !packages::is_problem_folder(entry))
      add_tests(library, entry, toolchain, tests);
    const std::optional<std::string> language = toolchain.language_of(entry);
    if (!language || !fs::is_regular_file(entry) || fs::file_size(entry) > kLongestTest) continue;
    LibraryTest test{.name = entry.lexically_relative(library), .file = entry.lexically_normal()};
    try {
      test.marks =
          read_test_marks(decode_text(read_file(entry)), language == "c" || language == "cpp");
    } catch (const UsageError& error) {
      test.fault = error.what();
    }
    if (!test.marks.is_test() && test.fault.empty() && entry.stem().extension() == ".test")
      test.marks.skipped = "it has no PROBLEM line";
    if (test.marks.is_test() || !test.fault.empty()) tests.push_back(std::move(test));
  }
}

}  // namespace

std::vector<LibraryTest> find_library_tests(const fs::path& library, const fs::path& problems,
                                            const program::Toolchain& toolchain) {
  constexpr int kDeepestProblem = 4;
  ProblemIndex index;
  list_folder(library);  // Throws, with the cause, if there is no such folder.
  if (!problems.empty()) {
    list_folder(problems);
    index_problems(problems, kDeepestProblem, index);
    if (index.empty()) throw UsageError(problems.string() + " holds no problems");
  }
  std::vector<LibraryTest> tests;
  add_tests(library, library, toolchain, tests);
  std::map<std::string, std::set<std::string>> sites;
  for (LibraryTest& test : tests) {
    const ProblemAddress address = address_of(test.marks.problem);
    test.problem = address.id.empty() ? "local" : address.id;
    // Without its first label, which often differs within one site.
    const std::string& host = address.host;
    sites[test.problem].insert(std::ranges::count(host, '.') > 1 ? host.substr(host.find('.') + 1)
                                                                 : host);
  }
  for (LibraryTest& test : tests) {
    if (!test.marks.skipped.empty()) continue;
    if (!test.marks.problem.empty()) {
      find_problem(index, problems, sites[test.problem].size() > 1, test);
    } else if (const std::string& cases = test.marks.local_cases; !cases.empty()) {
      test.folder =
          cases.starts_with("//") ? library / cases.substr(2) : test.file.parent_path() / cases;
    }
  }
  std::ranges::stable_sort(tests, {}, &LibraryTest::problem);
  return tests;
}

}  // namespace grader::regress
