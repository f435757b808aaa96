#include "grader/repair/watcher.h"

#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/source/schema.h"

namespace grader::repair {

Watcher::Watcher(const Editable& program, const source::Outline& outline)
    : code_(outline, program.file.is_called) {
  for (const source::Vantage& vantage : source::Vantage::all_in(code_)) {
    source::Edit observer = vantage.observer();
    if (!vantage.terms().empty() && !observer.parts.empty() &&
        source::Schema::bytes_for(outline, observer))
      posts_.push_back({vantage, std::move(observer)});
  }
  std::vector<const source::Edit*> observers;
  observers.reserve(posts_.size());
  for (const Post& post : posts_) observers.push_back(&post.observer);
  const std::vector<QuickRun> runs = program.build_together(outline, observers);
  for (size_t i = 0; i < posts_.size(); ++i) posts_[i].run = runs[i];
}

// A place is of use if every failing run passes it once for each line of its answer.
void Watcher::watch(Post& post, const Baseline& baseline, const search::Budget& budget) {
  constexpr size_t kMostLines = 6;
  for (const auto* runs : {&baseline.failures(), &baseline.passes()}) {
    for (const Baseline::Run& run : *runs) {
      if (post.run == nullptr || !post.watched.insert(run.test).second) continue;
      require_time(budget);
      const bool failed = runs == &baseline.failures();
      const std::string answer = run.test->answer.value_or("");
      const std::vector<std::string_view> wanted = split_lines(trim(answer));
      const std::vector<std::string_view> printed = split_lines(trim(run.output));
      auto sights =
          post.vantage.sights(post.run(*run.test, baseline.seconds_for(run, post.observer)).errors);
      if (sights.size() != wanted.size()) {
        if (failed && run.reported) post.run = nullptr;
        continue;
      }
      for (size_t i = 0; i < sights.size() && i < kMostLines; ++i) {
        const bool differs = i >= printed.size() || trim(printed[i]) != trim(wanted[i]);
        post.observations.push_back({std::move(sights[i]), std::string(trim(wanted[i])),
                                     failed && (differs || sights.size() == 1)});
      }
    }
  }
  // Failures come first, in case there are too many to weigh.
  std::stable_partition(post.observations.begin(), post.observations.end(),
                        [](const Observation& seen) { return seen.failed; });
}

std::vector<const source::Edit*> Watcher::new_edits(const Baseline& baseline, int jobs,
                                                    const search::Budget& budget) {
  run_each(jobs, posts_.size(), [&](size_t i) { watch(posts_[i], baseline, budget); });
  std::vector<const source::Edit*> made;
  for (const Post& post : posts_) {
    if (post.run == nullptr) continue;
    const source::Vantage& vantage = post.vantage;
    for (const SpecialCase& each :
         special_cases(vantage.terms(), post.observations, code_.language)) {
      if (each.test.empty() && (each.is_text || !vantage.prints_first_term())) continue;
      source::Edit edit = vantage.answering(each.test, each.answer, each.is_text);
      if (edit.parts.empty() || std::ranges::count(edits_, edit.parts, &source::Edit::parts) > 0 ||
          !source::Schema::bytes_for(code_.outline, edit))
        continue;
      edit.cost = each.cost;
      edit.silences = !each.test.empty();
      made.push_back(&edits_.emplace_back(std::move(edit)));
    }
  }
  std::ranges::stable_sort(made, {}, [](const source::Edit* edit) { return edit->cost; });
  return made;
}

}  // namespace grader::repair
