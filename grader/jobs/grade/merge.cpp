#include <algorithm>
#include <set>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/intake/adjustments_file.h"
#include "grader/course/similar.h"
#include "grader/course/store/kept_request.h"
#include "grader/course/store/kept_work.h"
#include "grader/jobs/grade/adjustments_file.h"
#include "grader/jobs/grade/delivery.h"
#include "grader/jobs/job.h"

namespace grader::jobs {
namespace {

// What a results folder has been told.
struct Decisions {
  Decisions(const fs::path& folder, bool with_work) : request(course::KeptRequest::load(folder)) {
    if (with_work) work = course::KeptWork::load(folder);
    if (fs::exists(folder / kKeptAdjustments)) adjustments = read_file(folder / kKeptAdjustments);
    const course::KeptRequest asked = request.value_or(course::KeptRequest());
    std::map<std::string, std::string> texts{{"the roster", work.roster},
                                             {"the teams", work.teams},
                                             {"the assignment", asked.assignment.text},
                                             {"the configuration", asked.config.text},
                                             {kAdjustmentsName, adjustments}};
    // Paths differ between machines, and the shards' fingerprints stand for what is there.
    for (const auto& [option, values] : asked.options) {
      if (option != "--problem" && option != "--include" && option != "--case-dir")
        texts[option] = join(values, "\n");
    }
    for (const fs::path& file : visible_files_within(folder / course::kAddedFolder))
      texts["the case " + file.lexically_relative(folder).string()] = "added";
    for (const auto& [name, text] : texts) {
      if (!text.empty()) hashes[name] = content_name(text);
    }
  }

  std::optional<course::KeptRequest> request;
  course::KeptWork work;
  std::string adjustments;
  std::map<std::string, std::string> hashes;  // Of each that there is, by its name in a message.
};

std::string hash_in(const std::map<std::string, std::string>& hashes, const std::string& name) {
  return hashes.contains(name) ? hashes.at(name) : "";
}

bool has_every_line_of(const std::string& whole, const std::string& part) {
  const std::string text = decode_text(whole);
  const std::string other = decode_text(part);
  const std::vector<std::string_view> lines = split_lines(text);
  const std::set<std::string_view> known(lines.begin(), lines.end());
  return std::ranges::all_of(split_lines(other),
                             [&](std::string_view line) { return known.contains(line); });
}

// Gives `out` all that the shards keep, and adjusts `results`. Unless `drop_missing`, it throws
// UsageError before writing anything if that would lose work or a decision that `out` alone has.
void merge_into(const course::ClassFolder& out, const std::vector<fs::path>& shards,
                bool drop_missing, course::ClassResults& results, const Events& events) {
  const fs::path& folder = out.path();
  const Decisions theirs(shards.front(), true);
  const Decisions ours(folder, !drop_missing);
  const auto last_merge = ours.request.value_or(course::KeptRequest()).merged;
  const auto has_its_problem = [&](const course::GradedProblem& problem) {
    return std::ranges::count(results.problems, problem.id, &course::GradedProblem::id) > 0;
  };
  if (out.earlier() && !std::ranges::all_of(out.earlier()->problems, has_its_problem))
    throw UsageError(folder.string() +
                     " holds the results of another assignment; give this one an --out of its own");

  std::vector<std::string> lost;
  if (const std::string sender = ours.work.lacked_by(theirs.work); !sender.empty())
    lost.push_back("work of " + sender);
  for (const auto& [name, hash] : ours.hashes) {
    if (name != kAdjustmentsName && hash != hash_in(theirs.hashes, name) &&
        hash != hash_in(last_merge, name))
      lost.push_back(name);
  }
  if (!lost.empty() && !drop_missing) {
    throw UsageError(
        fmt::format("{} holds {} that the shards lack. Copy all of it into each shard's folder and "
                    "grade them again, or give --drop-missing",
                    folder.string(), clip(join(lost, ", "), 400)));
  }

  const auto is_as_merged = [&](const Decisions& side) {
    return hash_in(side.hashes, kAdjustmentsName) == hash_in(last_merge, kAdjustmentsName);
  };
  const bool takes_theirs =
      ours.adjustments.empty() || ours.adjustments == theirs.adjustments ||
      (!theirs.adjustments.empty() &&
       (is_as_merged(ours) ||
        (!is_as_merged(theirs) && has_every_line_of(theirs.adjustments, ours.adjustments))));
  if (!takes_theirs && !is_as_merged(theirs) &&
      !has_every_line_of(ours.adjustments, theirs.adjustments)) {
    throw UsageError(
        fmt::format("{} and the shards' adjustments have both changed; make one file of the two, "
                    "put it there, and grade the shards with it as --adjustments",
                    (folder / kKeptAdjustments).string()));
  }
  const std::vector<course::Student> students = results.people();
  AdjustmentsFile from_shards({}, shards.front(), results.manual_parts);
  AdjustmentsFile own({}, folder, results.manual_parts);
  from_shards.read_rows(students, results.problems);
  if (!takes_theirs) {
    own.read_rows(students, results.problems);
    if (own.sheet().choices_fingerprint() != from_shards.sheet().choices_fingerprint()) {
      throw UsageError(
          "the results' adjustments choose other files, hand-ins or cases to show than the shards "
          "graded; grade the "
          "shards with that file as --adjustments");
    }
  }
  const AdjustmentsFile& adjustments = takes_theirs ? from_shards : own;
  course::adjust_scores(adjustments.rows(), results);

  adjustments.keep_in(folder, events);
  theirs.work.save_unless_old(folder);
  if (std::optional<course::KeptRequest> request = theirs.request) {
    request->merged = theirs.hashes;
    request->save(folder);
  }
  fs::remove_all(folder / course::kAddedFolder);
  for (const fs::path& shard : shards) out.copy_from_shard(shard);
}

}  // namespace

ExitStatus perform(const MergeRequest& request, const Events& events) {
  const fs::path& out = request.choices.out;
  std::vector<course::ShardResults> shards;
  for (const fs::path& shard : request.shards) {
    std::error_code absent;
    if (fs::equivalent(shard, out, absent))
      throw UsageError(shard.string() + " is one of the shards; give --out a folder of its own");
    shards.push_back({shard.string(), course::ClassFolder::read_results(shard)});
  }
  course::ClassResults results = course::merge_shards(std::move(shards));
  const course::ClassFolder folder(out);
  merge_into(folder, request.shards, request.drop_missing, results, events);
  results.similar = course::similar_programs(results);
  return deliver_results(results, folder, out, events);
}

}  // namespace grader::jobs
