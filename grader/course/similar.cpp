#include "grader/course/similar.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "grader/base/hash.h"
#include "grader/source/tokens.h"

namespace grader::course {
namespace {

using source::Token;

constexpr size_t kFewestOwnTokens = 60;
// A token is the starter's if this many in a row are.
constexpr size_t kRunOfTokens = 8;
// A group is common if it has more students than this, and over a third of those with a program.
constexpr size_t kLargestRareGroup = 8;

// Other languages are near enough to Java in their comments and strings.
source::Dialect dialect_called(const std::string& language) {
  if (language == "python" || language == "pypy") return source::Dialect::kPython;
  if (language == "c") return source::Dialect::kC;
  return language == "cpp" ? source::Dialect::kCpp : source::Dialect::kJava;
}

// Those that are called and never defined are a library's, so min is not max.
std::set<std::string_view> library_names(const std::vector<Token>& tokens) {
  std::set<std::string_view> called;
  std::set<std::string_view> defined;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::kName || !tokens[i + 1].is("(")) continue;
    const size_t after = source::after_brackets(tokens, i + 1);
    const bool is_defined =
        (after < tokens.size() && tokens[after].is("{")) ||
        (i > 0 && (tokens[i - 1].is("def") || tokens[i - 1].is(">") ||
                   (tokens[i - 1].kind == Token::Kind::kName && !tokens[i].starts_line)));
    (is_defined ? defined : called).insert(tokens[i].text);
  }
  std::erase_if(called, [&](std::string_view name) { return defined.contains(name); });
  return called;
}

// With each of the author's names as the number of its first use.
std::string without_names(const std::vector<Token>& tokens) {
  const std::set<std::string_view> kept = library_names(tokens);
  std::map<std::string_view, size_t> numbers;
  std::string text;
  for (const Token& token : tokens) {
    const bool is_own = token.kind == Token::Kind::kName && !kept.contains(token.text);
    text +=
        is_own ? "@" + std::to_string(numbers.try_emplace(token.text, numbers.size()).first->second)
               : std::string(token.text);
    text += ' ';
  }
  return text;
}

std::string run_at(const std::vector<Token>& tokens, size_t start) {
  std::string run;
  for (size_t i = start; i < start + kRunOfTokens; ++i)
    run.append(tokens[i].kind == Token::Kind::kName ? "@" : tokens[i].text) += ' ';
  return run;
}

class Fingerprints {
 public:
  explicit Fingerprints(const std::vector<std::string>& starters) : starters_(starters) {}

  // Empty if the program is too short.
  std::string of(const ProblemResult& result) {
    const source::Dialect dialect = dialect_called(result.findings.value().language);
    std::multiset<std::string> files;
    size_t own = 0;
    for (const ShownSource& file : result.sources) {
      const std::vector<Token> tokens = source::tokenise(file.text, dialect);
      files.insert(sha256(without_names(tokens)));
      own += own_tokens(tokens, dialect);
    }
    std::string all;
    for (const std::string& file : files) all += file;
    return own < kFewestOwnTokens ? "" : all;
  }

 private:
  size_t own_tokens(const std::vector<Token>& tokens, source::Dialect dialect) {
    const auto [runs, is_new] = starter_runs_.try_emplace(dialect);
    for (size_t i = 0; is_new && i < starters_.size(); ++i) {
      const std::vector<Token> given = source::tokenise(starters_[i], dialect);
      for (size_t at = 0; at + kRunOfTokens <= given.size(); ++at)
        runs->second.insert(run_at(given, at));
    }
    size_t own = 0;
    for (size_t at = 0, given_until = 0; at < tokens.size(); ++at) {
      if (!starters_.empty() && at + kRunOfTokens <= tokens.size() &&
          runs->second.contains(run_at(tokens, at)))
        given_until = at + kRunOfTokens;
      own += at >= given_until ? 1 : 0;
    }
    return own;
  }

  const std::vector<std::string>& starters_;
  std::map<source::Dialect, std::unordered_set<std::string>> starter_runs_;
};

}  // namespace

std::vector<SimilarGroup> similar_programs(const ClassResults& results) {
  std::vector<SimilarGroup> groups;
  Fingerprints fingerprints(results.starter_code);
  const auto passes_some = [](const GroupResult& group) { return group.cases.passed > 0; };
  for (size_t i = 0; i < results.problems.size(); ++i) {
    std::map<std::string, std::vector<const Student*>> alike;
    size_t programs = 0;
    for (const StudentResult& student : results.students) {
      const ProblemResult& result = student.problems[i];
      if (!result.findings) continue;
      ++programs;
      if (std::ranges::any_of(result.groups, passes_some) || !result.near_misses.empty())
        alike[fingerprints.of(result)].push_back(&student.student);
    }
    alike.erase("");
    for (const auto& [print, students] : alike) {
      SimilarGroup group{results.problems[i].id};
      std::set<std::string> authors;
      for (const Student* student : students) {
        group.students.push_back(student->name);
        authors.insert(student->team.empty() ? "\n" + student->name : student->team);
      }
      if (authors.size() > 1 && authors.size() <= std::max(kLargestRareGroup, programs / 3))
        groups.push_back(std::move(group));
    }
  }
  std::ranges::sort(groups, [](const SimilarGroup& a, const SimilarGroup& b) {
    return std::tuple(b.students.size(), a.problem, a.students) <
           std::tuple(a.students.size(), b.problem, b.students);
  });
  return groups;
}

}  // namespace grader::course
