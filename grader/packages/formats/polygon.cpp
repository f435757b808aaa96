#include <algorithm>
#include <pugixml.hpp>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/case_files.h"
#include "grader/packages/formats/format.h"
#include "grader/packages/outside_program.h"

namespace grader::packages {
namespace {

class PolygonPackage {
 public:
  PolygonPackage(fs::path folder, const program::Toolchain& toolchain)
      : folder_(std::move(folder)), toolchain_(toolchain) {
    const std::string text = read_file(folder_ / "problem.xml");
    if (const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
        !parsed)
      fail(fmt::format("not valid XML at byte {}: {}", parsed.offset, parsed.description()));
  }

  ProblemSpec read() const {
    ProblemSpec spec{.info = {.jury_answers = true}, .testlib = true, .finished_data = true};
    ProblemInfo& info = spec.info;
    info.title = {node("names/name").attribute("value").value()};
    info.language_allowances = false;
    const pugi::xml_node tests = node("judging/testset[@name='tests']");
    if (const double time = tests.child("time-limit").text().as_double(); time > 0)
      info.time_limit = time / 1000;
    if (const int64_t bytes = tests.child("memory-limit").text().as_llong(); bytes >= 1 << 20)
      info.memory_limit_mb = bytes >> 20;
    spec.reference_time_limit = std::max(5.0, 2 * info.time_limit.value_or(0));
    if (const pugi::xml_node checker = node("assets/checker")) spec.checkers = {part(checker)};
    if (const pugi::xml_node interactor = node("assets/interactor"))
      spec.interactor = part(interactor);
    for (const pugi::xml_node validator : node("assets/validators").children())
      spec.validators.push_back({"", part(validator)});
    for (const KnownSubmission& accepted : runnable_accepted(submissions(), toolchain_))
      spec.jury.push_back({accepted.source});
    if (!spec.jury.empty()) spec.reference = spec.jury.front().source;
    read_tests(tests, spec);
    return spec;
  }

  std::vector<KnownSubmission> submissions() const {
    static const std::map<std::string, VerdictRule> kTags{
        {"main", {.permitted = {"AC"}}},
        {"accepted", {.permitted = {"AC"}}},
        {"rejected", {.required = {"WA", "TLE", "RE", "MLE", "OLE"}}},
        {"wrong-answer", {.required = {"WA"}}},
        {"presentation-error", {.required = {"WA"}}},
        {"time-limit-exceeded", {.required = {"TLE"}}},
        {"time-limit-exceeded-or-accepted", {.permitted = {"AC", "TLE"}}},
        {"time-limit-exceeded-or-memory-limit-exceeded", {.required = {"TLE", "MLE"}}},
        {"memory-limit-exceeded", {.required = {"MLE"}}}};
    std::vector<KnownSubmission> known;
    for (const pugi::xml_node solution : node("assets/solutions").children()) {
      const std::string tag = solution.attribute("tag").value();
      const fs::path file = source_file(solution);
      KnownSubmission& added =
          known.emplace_back(program_to_judge(file.lexically_relative(folder_), file, toolchain_));
      if (kTags.contains(tag)) {
        added.rules = {kTags.at(tag)};
      } else if (added.skipped.empty()) {
        added.skipped = "no verdict is known for the tag " + tag;
      }
    }
    return known;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw UsageError((folder_ / "problem.xml").string() + ": " + cause);
  }

  pugi::xml_node node(const char* path) const {
    return document_.child("problem").select_node(path).node();
  }

  fs::path source_file(const pugi::xml_node& owner) const {
    const fs::path path =
        fs::path(owner.child("source").attribute("path").value()).lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == ".." || !fs::exists(folder_ / path))
      fail(fmt::format("the {}'s source '{}' is not in the package", owner.name(), path.string()));
    return folder_ / path;
  }

  program::Source part(const pugi::xml_node& owner) const {
    return required_program(source_file(owner), toolchain_);
  }

  void read_tests(const pugi::xml_node& tests, ProblemSpec& spec) const {
    const pugi::xpath_node_set listed = tests.select_nodes("tests/test");
    const Arguments flags = spec.checkers.empty() ? Arguments{"case_sensitive"} : Arguments();
    spec.rules = {{{"", {"--testset", "tests"}}}, flags};
    std::vector<StoredCase> cases = find_cases(folder_ / "tests", "tests", folder_).cases;
    for (StoredCase& test : cases) {
      const int64_t number = parse_integer(test.input.filename().string()).value_or(0);
      if (number >= 1 && number <= std::ssize(listed) &&
          listed[number - 1].node().attribute("sample").as_bool())
        test.group = kSampleGroup;
    }
    std::stable_partition(cases.begin(), cases.end(),
                          [](const StoredCase& test) { return test.group == kSampleGroup; });
    const char* advice = "download the full package for Linux, or run its doall.sh";
    if (cases.empty()) fail(fmt::format("tests/ has no cases; {}", advice));
    if (cases.size() < listed.size()) {
      spec.info.warnings.push_back(fmt::format("tests/ has {} of the package's {} cases; {}",
                                               cases.size(), listed.size(), advice));
      spec.notes.push_back(
          {"no-secret-data",
           phrase(
               "Some of the package's cases are missing. They may still have to be generated.")});
    }
    if (tests.select_node("tests/test[@points]"))
      spec.info.warnings.emplace_back(
          "the points and groups in problem.xml are not read, so every test weighs the same");
    spec.add_stored(std::move(cases));
  }

  fs::path folder_;
  const program::Toolchain& toolchain_;
  pugi::xml_document document_;
};

bool is_polygon(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / "problem.xml", unreadable);
}

}  // namespace

const ProblemFormat kPolygonFormat = format_read_by<PolygonPackage>(is_polygon);

}  // namespace grader::packages
