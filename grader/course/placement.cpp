#include "grader/course/placement.h"

#include <algorithm>
#include <map>

#include "grader/base/interrupt.h"
#include "grader/course/old_results.h"

namespace grader::course {
namespace {

std::string origin_name(const HandIn& hand_in) { return hand_in.origin.filename(); }

class Placement {
 public:
  Placement(const HandIn& latest, const ClassRun& run) : run_(run), versions_{&latest} {
    for (const HandIn& version : latest.earlier) versions_.push_back(&version);
  }

  HandIn work_for(size_t problem) {
    try {
      for (size_t i = 1; i < versions_.size(); ++i) {
        if (std::ranges::count(versions_[i]->files, id_of(problem), &HandedFile::chosen_for) == 0)
          continue;
        HandIn work = alone(*versions_[i]);
        work.remarks.push_back(
            {"earlier-hand-in",
             phrase("The chosen file is in an earlier hand-in, from {}.", origin_name(work))});
        return work;
      }
      for (const HandIn* version : versions_) {
        HandIn work = alone(*version);
        if (answers(*version, problem, work))
          return with_remarks(std::move(work), version == versions_.front(), problem);
      }
      return with_remarks(alone(*versions_.front()), true, problem);
    } catch (const std::exception& error) {
      throw_if_interrupted();
      HandIn work = alone(*versions_.front());
      work.status = Status::kJudgeError;
      work.old_result.reset();
      work.remarks.push_back(
          {"judge-error", phrase("The grader failed, so there is no score yet: {}", error.what())});
      return work;
    }
  }

 private:
  struct SampleRecord {
    size_t file = 0;
    std::vector<double> shares;  // By the problem.
  };

  static HandIn alone(HandIn hand_in) {
    hand_in.earlier.clear();
    return hand_in;
  }

  const std::string& id_of(size_t problem) const { return run_.graders[problem].id(); }

  // Work that could not be opened may hold anything, so no older work stands in for it.
  bool answers(const HandIn& version, size_t problem, HandIn& work) {
    if (version.old_result) {
      const ProblemResult* result =
          old_result_of(*run_.old_results, *version.old_result, id_of(problem));
      return result != nullptr && result->status == Status::kGraded;
    }
    return version.status != Status::kGraded ||
           has_source_for(version, id_of(problem), run_.kinds) ||
           place_by_samples(version, problem, work);
  }

  // A program belongs where it does best. Short of passing every sample, that must be one problem.
  bool place_by_samples(const HandIn& version, size_t problem, HandIn& work) {
    const SampleRecord* best = nullptr;
    for (const SampleRecord& record : sample_records(version)) {
      const double share = record.shares[problem];
      const auto as_good =
          std::ranges::count_if(record.shares, [&](double other) { return other >= share; });
      const bool belongs = share == 1 || (share > 0 && as_good == 1);
      if (belongs && (best == nullptr || share > best->shares[problem])) best = &record;
    }
    if (best == nullptr) return false;
    HandedFile& file = work.files[best->file];
    file.chosen_for = id_of(problem);
    work.remarks.push_back(
        {"placed-by-samples", phrase("{} names no problem. It was graded as problem {}, going by "
                                     "the samples that it passes.",
                                     file.name.string(), file.chosen_for)});
    return true;
  }

  const std::vector<SampleRecord>& sample_records(const HandIn& version) {
    if (records_.contains(&version)) return records_[&version];
    std::vector<SampleRecord> records;
    for (const UnnamedProgram& unnamed : unnamed_programs(version, run_.kinds)) {
      SampleRecord& record = records.emplace_back(SampleRecord{unnamed.file});
      record.shares.reserve(run_.graders.size());
      for (const ProblemGrader& owner : run_.graders)
        record.shares.push_back(owner.share_of_samples(unnamed.source));
    }
    return records_[&version] = std::move(records);
  }

  HandIn with_remarks(HandIn work, bool is_latest, size_t problem) const {
    if (work.old_result || work.origin.empty()) return work;
    if (!is_latest) {
      work.remarks.push_back(
          {"earlier-hand-in", phrase("The latest hand-in has no program for problem {}, so an "
                                     "earlier one counts, from {}.",
                                     id_of(problem), origin_name(work))});
      return work;
    }
    // What the same place held before is no rival: the teacher has replaced it.
    const auto rival = std::ranges::find_if(versions_, [&](const HandIn* other) {
      return !other->old_result && (other->origin != work.origin || other->seen > work.seen);
    });
    if (rival != versions_.end()) {
      work.remarks.push_back(
          {"latest-hand-in",
           phrase("The hand-in from {} counts, since it is later than the one from {}.",
                  origin_name(work), origin_name(**rival))});
    }
    if (std::ranges::none_of(versions_,
                             [&](const HandIn* version) { return version->seen == run_.number; })) {
      work.remarks.push_back(
          {"kept", phrase("This work was kept from an earlier run, on {}.", origin_name(work))});
    }
    return work;
  }

  const ClassRun& run_;
  std::vector<const HandIn*> versions_;  // The latest first.
  std::map<const HandIn*, std::vector<SampleRecord>> records_;
};

}  // namespace

std::vector<HandIn> place_work(const HandIn& latest, const ClassRun& run) {
  Placement placement(latest, run);
  std::vector<HandIn> work;
  work.reserve(run.graders.size());
  for (size_t problem = 0; problem < run.graders.size(); ++problem)
    work.push_back(placement.work_for(problem));
  return work;
}

}  // namespace grader::course
