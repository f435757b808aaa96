// Grades random classes from the download to the adjusted mark. Only running a program is faked.

#include <gtest/gtest.h>

#include <sstream>

#include "grader/base/resources.h"
#include "grader/course/class_grader.h"
#include "grader/course/intake/names.h"
#include "grader/course/scoring/adjustments.h"
#include "tests/course/made_class.h"

namespace grader::course {
namespace {

class MadeExaminer : public Examiner {
 public:
  explicit MadeExaminer(size_t problem) : problem_(problem) {}

  const std::string& id() const override { return kMadeIds[problem_]; }
  const BuildRules& build_rules() const override { return rules_; }
  double share_of_samples(const program::Source& source) const override {
    return quality_of(source).samples;
  }

  Showing try_suite(const program::Source& source) const override {
    const double share = quality_of(source).share;
    return {share, share == 1, share > 0.5};
  }

  GradedProgram grade(const program::Source& source) const override {
    return {
        {.score = in_hundredths(100 * quality_of(source).share), .findings = check::Findings()}};
  }

 private:
  MadeQuality quality_of(const program::Source& source) const {
    std::string text = read_file(source.file);
    for (const fs::path& companion : source.companions) text += read_file(companion);
    const size_t at = text.find("# answers ");
    if (at == std::string::npos) return {};
    size_t problem = 0;
    size_t quality = 0;
    std::istringstream(text.substr(at + 10)) >> problem >> quality;
    const MadeQuality own = kMadeQualities.at(quality);
    return problem == problem_ ? own : MadeQuality{0, own.share_elsewhere};
  }

  size_t problem_;
  BuildRules rules_;
};

FileKinds made_kinds(size_t problems) {
  FileKinds kinds{[](const fs::path& name) { return name.extension() == ".py" ? "python" : ""; },
                  {},
                  problems > 1};
  for (size_t i = 0; i < problems; ++i) kinds.titles[kMadeIds[i]] = {kMadeIds[i], kMadeTitles[i]};
  kinds.problem_named = [titles = kinds.titles](const std::string& name) {
    for (const auto& [id, own] : titles) {
      if (title_in(name, own)) return id;
    }
    return std::string();
  };
  return kinds;
}

// Each run takes one delivery or two, with the roster of the later.
ClassResults graded_in_runs(const MadeClass& made, const fs::path& out, uint64_t seed) {
  static const program::Toolchain toolchain(Yaml::parse(resource("config.yaml"), "config.yaml"),
                                            {});
  static const std::vector<MadeExaminer> examiners{MadeExaminer(0), MadeExaminer(1),
                                                   MadeExaminer(2)};
  const FileKinds kinds = made_kinds(made.problems);
  Random random(seed, 1);
  for (size_t next = 0;;) {
    IntakeChoices choices{{.holds = Download::Holds::kClass}};
    int day = 0;
    do {
      const MadeClass::Delivery& delivery = made.deliveries[next++];
      choices.download.paths.push_back(delivery.path);
      if (delivery.day > day) choices.roster = delivery.roster;
      day = std::max(day, delivery.day);
    } while (next < made.deliveries.size() && random.below(3) == 0);
    ClassIntake intake(choices, out);
    const ClassList list =
        intake.add(intake.collect(kinds, {64, 64, 1000, 1000, 1}, out / ".work"), kinds);
    if (next < made.deliveries.size()) {
      intake.kept().save(out);
      continue;
    }
    ClassResults results{.late_rule = made.late_rule};
    Bench bench{{}, kinds, toolchain};
    for (size_t i = 0; i < made.problems; ++i) {
      bench.examiners.push_back(&examiners[i]);
      results.problems.push_back({.id = kMadeIds[i], .max_score = 100});
    }
    grade_class({list.students(), {bench, made.late_rule, intake.kept().run}}, results);
    adjust_scores({}, results);
    return results;
  }
}

std::string story_of(const MadeClass& made, const ProblemResult& result) {
  std::string text = fmt::format("\ngraded: {} of {}",
                                 result.findings ? result.findings->submission : "", result.work);
  for (const Note& note : result.remarks) text += "\n" + note.text.english;
  for (const MadeClass::Delivery& delivery : made.deliveries) {
    for (const fs::path& file : visible_files_within(delivery.path)) {
      text +=
          fmt::format("\n  {}: {}", file.lexically_relative(delivery.path.parent_path()).string(),
                      split_lines(read_file(file))[0]);
    }
  }
  return text;
}

struct MarkCount {
  int marks = 0;
  int held = 0;
};

MarkCount check_classes(uint64_t first, uint64_t count, bool tidy) {
  MarkCount counted;
  for (uint64_t seed = first; seed < first + count; ++seed) {
    const TemporaryFolder folder;
    const MadeClass made(seed, folder.path(), tidy);
    if (made.deliveries.empty()) continue;
    const ClassResults results = graded_in_runs(made, folder.path() / "out", seed);
    for (const MadeClass::Person& person : made.people) {
      const auto row = std::ranges::find_if(results.students, [&](const StudentResult& result) {
        if (made.has_roster) return result.student.id == person.id;
        const std::string key = name_key(made.sender(person));
        return name_key(result.student.name) == key || name_key(result.student.name) == key + "v2";
      });
      for (size_t i = 0; i < made.problems; ++i) {
        const ProblemResult result =
            row == results.students.end() ? ProblemResult{.score = 0} : row->problems[i];
        ++counted.marks;
        counted.held += result.is_held() ? 1 : 0;
        if (result.is_held()) continue;
        EXPECT_NEAR(result.score.value_or(-1), person.marks[i], 0.01)
            << "seed " << seed << ", " << person.name() << " " << person.id << ", " << kMadeIds[i]
            << story_of(made, result);
      }
    }
  }
  return counted;
}

TEST(RandomClasses, EveryMarkIsRightOrHeld) {
  const MarkCount counted = check_classes(1, 2000, false);
  std::cout << counted.held << " of " << counted.marks << " marks are held\n";
  // Holding everything would be safe, and of no use.
  EXPECT_LT(counted.held, counted.marks / 4);
}

TEST(RandomClasses, NothingIsHeldWithoutGround) { EXPECT_EQ(check_classes(1, 200, true).held, 0); }

}  // namespace
}  // namespace grader::course
