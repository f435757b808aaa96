#include "grader/course/placing/placement.h"

#include <algorithm>
#include <numeric>

#include "grader/course/intake/history.h"
#include "grader/course/old_results.h"
#include "grader/course/placing/matching.h"
#include "grader/course/placing/placed_words.h"

namespace grader::course {
namespace {

bool was_not_opened(const HandIn& hand_in) { return !unopened_part(hand_in).empty(); }

// One order of a student's hand-ins, and what counts if it is the true one.
class Story {
 public:
  // `candidates` has a place for each of the work's hand-ins, and is shared between stories.
  Story(const StudentWork& work, const std::vector<size_t>& order, const PlacingRules& rules,
        std::vector<std::optional<Candidates>>& candidates)
      : work_(work), rules_(rules), words_(work, rules.bench), versions_(order.size()) {
    std::vector<const HandIn*> older;
    std::vector<fs::path> earlier(words_.ids().size());
    for (size_t i = order.size(); i-- > 0;) {
      const HandIn& hand_in = work.hand_ins[order[i]];
      std::optional<Candidates>& own = candidates[order[i]];
      if (!own) own.emplace(hand_in, older, rules.bench);
      versions_[i] = {&hand_in, &*own, match_programs(*own, words_.ids(), earlier)};
      for (size_t problem = 0; problem < earlier.size(); ++problem) {
        const OwnProgram* program = program_in(i, problem);
        if (program != nullptr && !only_stands_in(i, problem))
          earlier[problem] = program->file->name;
      }
      older.insert(older.begin(), &hand_in);
    }
  }

  Placed placed(size_t problem) const {
    if (versions_.empty()) return words_.absent();
    std::vector<Doubt> doubts;
    const size_t counting = counting_version(problem, doubts);
    Placed found =
        counting < versions_.size() ? from_version(counting, problem) : without_code(problem);
    // Later hand-ins have no program for it, unless it is in a file that could not be placed or
    // read.
    const bool chosen = found.program && !found.program->file->chosen_for.empty();
    const bool stands_in = found.program && only_stands_in(counting, problem);
    if (stands_in) std::ranges::copy(work_.doubts_if_no_code, std::back_inserter(doubts));
    for (size_t i = 0; (i <= counting || stands_in) && i < versions_.size() && !chosen; ++i) {
      const Version& version = versions_[i];
      const Match& match = version.matches[problem];
      if (!match.contenders.empty()) {
        std::vector<std::pair<OwnProgram, size_t>> others;
        for (const auto& [candidate, other] : match.contenders)
          others.emplace_back(version.candidates->program(candidate, other), other);
        doubts.push_back(words_.which_file(problem, found.program, others));
      }
      const bool hides_more =
          was_not_opened(*version.hand_in) || !version.candidates->untried().empty();
      if (found.program && hides_more && (i < counting || share_of(found, problem) < 1))
        doubts.push_back(words_.unopened(problem, *version.hand_in, version.candidates->untried(),
                                         *found.program));
    }
    found.doubts.insert(found.doubts.end(), doubts.begin(), doubts.end());
    return found;
  }

  // Whether two answers to a problem must get the same mark.
  bool agree(const Placed& a, const Placed& b, size_t problem) const {
    if (a.status != b.status || a.program.has_value() != b.program.has_value()) return false;
    if (!a.program) return a.status != Status::kGraded || a.hand_in == b.hand_in;
    if (a.program->hash != b.program->hash && share_of(a, problem) != share_of(b, problem))
      return false;
    if (!rules_.late_rule || a.hand_in == b.hand_in) return true;
    const Lateness first = judge_lateness(*rules_.late_rule, a.hand_in->timing, {});
    const Lateness second = judge_lateness(*rules_.late_rule, b.hand_in->timing, {});
    return first.percent == second.percent && first.most == second.most;
  }

 private:
  struct Version {
    const HandIn* hand_in = nullptr;
    Candidates* candidates = nullptr;
    std::vector<Match> matches;
  };

  double share_of(const Placed& answer, size_t problem) const {
    return rules_.bench.examiners[problem]->try_suite(answer.program.value().source).share;
  }

  const OwnProgram* program_in(size_t version, size_t problem) const {
    const std::optional<size_t> candidate = versions_[version].matches[problem].candidate;
    return candidate ? &versions_[version].candidates->program(*candidate, problem) : nullptr;
  }

  // A file that is merely left over, and earns nothing, has no claim to the problem.
  bool only_stands_in(size_t version, size_t problem) const {
    const Match& match = versions_[version].matches[problem];
    return match.candidate && match.ground == Match::Ground::kLeftOver &&
           versions_[version].candidates->showing(*match.candidate, problem).share == 0;
  }

  bool answers(size_t version, size_t problem) const {
    const HandIn& hand_in = *versions_[version].hand_in;
    if (hand_in.old_result) return hand_in.old_result->was_graded(words_.ids()[problem]);
    return hand_in.status == Status::kJudgeError || program_in(version, problem) != nullptr;
  }

  // The number of versions if none has an answer. A program that was seen before is not new: it
  // counts as of its first hand-in, and does not undo what came between.
  size_t counting_version(size_t problem, std::vector<Doubt>& doubts) const {
    std::vector<size_t> answering;
    for (size_t i = 0; i < versions_.size(); ++i) {
      const OwnProgram* program = program_in(i, problem);
      if (program != nullptr && !program->file->chosen_for.empty()) return i;
      if (answers(i, problem)) answering.push_back(i);
    }
    const auto stands_in = [&](size_t version) { return only_stands_in(version, problem); };
    if (!std::ranges::all_of(answering, stands_in)) std::erase_if(answering, stands_in);
    for (size_t at = 0; at < answering.size(); ++at) {
      const OwnProgram* program = program_in(answering[at], problem);
      const auto is_same = [&](size_t version) {
        const OwnProgram* other = program_in(version, problem);
        return program != nullptr && other != nullptr && other->hash == program->hash;
      };
      if (std::none_of(answering.begin() + at + 1, answering.end(), is_same)) return answering[at];
      const size_t next = answering[at + 1];
      if (is_same(next)) continue;
      const HandIn& again = *versions_[answering[at]].hand_in;
      const HandIn& between = *versions_[next].hand_in;
      if (replaces(again, between)) return answering[at];
      // Moodle has one hand-in at a time, so this is a change of mind or an old download.
      if (again.platform == Platform::kMoodle && between.platform == Platform::kMoodle) {
        const Placed first = from_version(answering[at], problem);
        const Placed second = from_version(next, problem);
        if (!agree(first, second, problem))
          doubts.push_back(
              words_.which_hand_in(problem, words_.came_back(again, between), second, first));
      }
    }
    return versions_.size();
  }

  Placed from_version(size_t index, size_t problem) const {
    const Version& version = versions_[index];
    const HandIn& hand_in = *version.hand_in;
    Placed found{hand_in.status, &hand_in, {}, hand_in.remarks, hand_in.doubts};
    if (const OwnProgram* program = program_in(index, problem)) {
      found.program = *program;
      words_.add_choice(problem, *program, version.matches[problem], *version.candidates,
                        found.remarks);
    }
    words_.add_origin(problem, found, &hand_in == versions_.front().hand_in, rules_.run);
    return found;
  }

  Placed without_code(size_t problem) const {
    const HandIn& latest = *versions_.front().hand_in;
    Placed found = from_version(0, problem);
    if (latest.old_result) return found;
    if (found.status == Status::kGraded) {
      found.status = Status::kNoCode;
      found.remarks.push_back(words_.no_code(problem, latest));
    }
    found.doubts = work_.doubts_if_no_code;
    for (const Version& version : versions_) {
      if (auto doubt = words_.unexplained(problem, *version.hand_in, version.candidates->untried()))
        found.doubts.push_back(std::move(*doubt));
    }
    return found;
  }

  const StudentWork& work_;
  const PlacingRules& rules_;
  PlacedWords words_;
  std::vector<Version> versions_;  // The latest first.
};

}  // namespace

std::vector<Placed> place_work(const StudentWork& work, const PlacingRules& rules) {
  std::vector<std::optional<Candidates>> candidates(work.hand_ins.size());
  std::vector<size_t> order(work.own);
  std::iota(order.begin(), order.end(), 0);
  const Story usual(work, order, rules, candidates);
  std::vector<Placed> all;
  for (size_t problem = 0; problem < rules.bench.examiners.size(); ++problem) {
    std::vector<Doubt>& doubts = all.emplace_back(usual.placed(problem)).doubts;
    doubts.insert(doubts.begin(), work.doubts.begin(), work.doubts.end());
  }
  const PlacedWords words(work, rules.bench);
  for (const StudentWork::Reading& reading : work.readings) {
    const Story other(work, reading.order, rules, candidates);
    for (size_t problem = 0; problem < all.size(); ++problem) {
      const Placed then = other.placed(problem);
      Placed& now = all[problem];
      const auto is_known = [&](const Doubt& doubt) {
        return std::ranges::count(now.doubts, doubt) > 0;
      };
      if (usual.agree(now, then, problem) && std::ranges::all_of(then.doubts, is_known)) continue;
      now.doubts.push_back(reading.doubt.choices.empty()
                               ? words.which_hand_in(problem, reading.doubt.text, now, then)
                               : reading.doubt);
    }
  }
  return all;
}

}  // namespace grader::course
