#include <algorithm>
#include <pugixml.hpp>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/case_files.h"
#include "grader/packages/formats/format.h"
#include "grader/packages/formats/polygon_points.h"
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
    if (node("judging").attribute("run-count").as_int() > 1)
      fail("a program is to run several times on each test, which is not supported");
    for (const char* stream : {"input-file", "output-file"}) {
      const std::string file = node("judging").attribute(stream).value();
      if (!contains({"", "stdin", "stdout"}, file))
        info.warnings.push_back(
            fmt::format("programs may use the standard streams in place of {}", file));
    }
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
    read_tests(tests, spec);
    add_jury(spec);
    for (const pugi::xml_node other : node("judging").children("testset")) {
      const std::string name = other.attribute("name").value();
      if (name != "tests")
        info.warnings.push_back(fmt::format("the testset '{}' is not read", name));
    }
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

  // Polygon makes the answers with the main solution, so no other can stand in where there are
  // none.
  void add_jury(ProblemSpec& spec) const {
    const pugi::xml_node main = node("assets/solutions/solution[@tag='main']");
    const fs::path main_file = main.empty() ? fs::path() : source_file(main);
    const bool lacks_answers =
        !spec.is_interactive() &&
        std::ranges::any_of(spec.stored, &fs::path::empty, &StoredCase::answer);
    for (const KnownSubmission& accepted : runnable_accepted(submissions(), toolchain_)) {
      const bool is_main = accepted.source.file == main_file;
      if (is_main || main.empty() || !lacks_answers)
        spec.jury.insert(is_main ? spec.jury.begin() : spec.jury.end(), {accepted.source});
    }
    if (!spec.jury.empty()) spec.reference = spec.jury.front().source;
    if (spec.jury.empty() && lacks_answers && !main.empty())
      fail(fmt::format("some tests have no answer, and the main solution {} cannot be run here",
                       main_file.string()));
  }

  void read_tests(const pugi::xml_node& tests, ProblemSpec& spec) const {
    const pugi::xpath_node_set listed = tests.select_nodes("tests/test");
    const Arguments flags = spec.checkers.empty() ? Arguments{"case_sensitive"} : Arguments();
    spec.rules = {{{"", {"--testset", "tests"}}}, flags};
    std::vector<StoredCase> cases = find_cases(folder_ / "tests", "tests", folder_).cases;
    const auto node_of = [&](const StoredCase& test) {
      const int64_t number = parse_integer(test.input.filename().string()).value_or(0);
      return number >= 1 && number <= std::ssize(listed) ? listed[number - 1].node()
                                                         : pugi::xml_node();
    };
    for (StoredCase& test : cases) {
      if (node_of(test).attribute("sample").as_bool()) test.group = kSampleGroup;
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
    spec.add_stored(std::move(cases));
    std::vector<pugi::xml_node> nodes;
    for (StoredCase& test : spec.stored) {
      const std::string group = nodes.emplace_back(node_of(test)).attribute("group").value();
      Arguments& arguments = test.rules.validator_arguments[""];
      if (!group.empty()) arguments.insert(arguments.end(), {"--group", group});
    }
    // The last group is by custom the one with no extra constraints.
    spec.rules.validator_arguments = spec.stored.back().rules.validator_arguments;
    if (const std::string fault = read_polygon_points(tests, nodes, spec); !fault.empty())
      fail(fault);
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
