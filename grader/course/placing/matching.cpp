#include "grader/course/placing/matching.h"

#include <algorithm>
#include <numeric>

#include "grader/course/placing/file_names.h"

namespace grader::course {
namespace {

using Indices = std::vector<size_t>;

Indices first_indices(size_t count) {
  Indices all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Indices those_where(Indices some, const auto& holds) {
  std::erase_if(some, [&](size_t index) { return !holds(index); });
  return some;
}

bool has_index(const Indices& some, std::optional<size_t> index) {
  return index && std::ranges::count(some, *index) > 0;
}

// Places the programs from the surest to the least sure: each step leaves less for the next.
class Matcher {
 public:
  Matcher(Candidates& candidates, const std::vector<std::string>& ids,
          const std::vector<fs::path>& earlier)
      : all_(candidates),
        ids_(ids),
        earlier_(earlier),
        problems_(first_indices(ids.size())),
        pools_(ids.size()),
        firm_(ids.size()),
        matches_(ids.size()) {}

  std::vector<Match> run() {
    Indices open = place_chosen();
    if (problems_.size() == 1) {
      place_for_the_only_problem(open);
    } else {
      open = place_by_suite(place_by_samples(open));
      place_left_over(place_by_name(open));
      share_programs();
      doubt_weak(open);
    }
    for (const size_t problem : problems_) choose_version(problem);
    return std::move(matches_);
  }

 private:
  double share(size_t candidate, size_t problem) { return all_.showing(candidate, problem).share; }
  bool is_free(size_t problem) const { return pools_[problem].empty(); }
  bool is_chosen(size_t problem) const {
    return !is_free(problem) && !all_.file(pools_[problem][0]).chosen_for.empty();
  }

  // As the same name was last time, by the function that it defines, or by its path.
  std::optional<size_t> named(size_t candidate) const {
    const auto same = std::ranges::find(earlier_, all_.file(candidate).name);
    if (same != earlier_.end()) return same - earlier_.begin();
    const Indices served =
        those_where(problems_, [&](size_t p) { return all_.serves(candidate, p); });
    return served.size() == 1 ? served[0] : all_.named(candidate);
  }

  bool is_numbered_for(size_t candidate, size_t problem) const {
    return problem_numbered(all_.file(candidate).name, ids_) == problem;
  }

  void place(size_t candidate, size_t problem) {
    if (!is_chosen(problem)) pools_[problem].push_back(candidate);
  }

  void place_firmly(size_t candidate, size_t problem) {
    place(candidate, problem);
    firm_[problem] = true;
  }

  void doubt(size_t problem, Pairing other) {
    std::vector<Pairing>& known = matches_[problem].contenders;
    if (!is_chosen(problem) && std::ranges::count(known, other) == 0) known.push_back(other);
  }

  // Each of these returns the candidates that it leaves.
  Indices place_chosen() {
    return those_where(first_indices(all_.size()), [&](size_t candidate) {
      const std::set<std::string>& chosen = all_.file(candidate).chosen_for;
      for (const size_t problem : problems_) {
        if (chosen.contains(ids_[problem])) place_firmly(candidate, problem);
      }
      return chosen.empty() && std::ranges::any_of(problems_, [&](size_t problem) {
               return all_.is_eligible(candidate, problem);
             });
    });
  }

  void place_for_the_only_problem(const Indices& open) {
    for (const size_t candidate : open) place(candidate, 0);
    // A test that is sent after the program is not its next version.
    const auto is_spare = [&](size_t candidate) {
      const fs::path& name = all_.file(candidate).name;
      return !earlier_[0].empty() && name != earlier_[0] && looks_set_aside(name) &&
             share(candidate, 0) == 0;
    };
    if (is_chosen(0) || open.empty() || !std::ranges::all_of(open, is_spare)) return;
    pools_[0].clear();
    doubt(0, {open[0], 0});
  }

  // The usual case, which costs least: one program passes a problem's samples and no other's, and
  // its name does not object.
  Indices place_by_samples(const Indices& open) {
    const auto is_as_named = [&](size_t candidate) {
      return named(candidate) && all_.samples(candidate, *named(candidate)) == 1;
    };
    std::set<size_t> answered;
    for (const size_t candidate : those_where(open, is_as_named))
      answered.insert(*named(candidate));
    std::vector<int> passers(problems_.size());
    for (const size_t candidate : open) {
      passed_[candidate] = those_where(problems_, [&](size_t problem) {
        const bool needless =
            is_as_named(candidate) && named(candidate) != problem && answered.contains(problem);
        return !needless && all_.samples(candidate, problem) == 1;
      });
      for (const size_t problem : passed_[candidate]) ++passers[problem];
    }
    return those_where(open, [&](size_t candidate) {
      const Indices& passed = passed_[candidate];
      if (passed.size() != 1 || passers[passed[0]] > 1) return true;
      // With a problem to spare, a pass of a few samples may be luck.
      if (named(candidate) ? named(candidate) != passed[0] : open.size() < problems_.size())
        return true;
      place_firmly(candidate, passed[0]);
      return false;
    });
  }

  // The problems that the whole suites show a program to be for.
  Indices shown_problems(size_t candidate) {
    const std::optional<size_t> name = named(candidate);
    const auto convinces = [&](size_t problem) {
      return all_.showing(candidate, problem).convincing;
    };
    Indices shown = those_where(passed_[candidate], [&](size_t problem) {
      return all_.showing(candidate, problem).passes_all;
    });
    if (shown.empty() && name && convinces(*name)) return {*name};
    if (shown.empty()) shown = those_where(problems_, convinces);
    return has_index(shown, name) ? Indices{*name} : shown;
  }

  Indices place_by_suite(const Indices& open) {
    std::map<size_t, Indices> torn;
    Indices weak = those_where(open, [&](size_t candidate) {
      Indices shown = shown_problems(candidate);
      return shown.empty() || !torn.emplace(candidate, std::move(shown)).second;
    });
    const auto still_free = [&](const auto& entry) {
      return those_where(entry.second, [&](size_t problem) { return is_free(problem); });
    };
    while (!torn.empty()) {
      const auto next = std::ranges::min_element(torn, {}, [&](const auto& entry) {
        return std::pair(entry.second.size() > 1, still_free(entry).size());
      });
      const size_t candidate = next->first;
      const Indices free = still_free(*next);
      const size_t best = likeliest_problem(candidate, free.empty() ? next->second : free);
      place_firmly(candidate, best);
      if (free.size() > 1 && !all_.showing(candidate, best).passes_all) {
        for (const size_t problem : free) {
          for (const size_t other : free) doubt(problem, {candidate, other});
        }
      }
      torn.erase(next);
    }
    return weak;
  }

  auto merit(size_t candidate, size_t problem) {
    return std::tuple(share(candidate, problem), all_.samples(candidate, problem),
                      earlier_[problem].empty(), is_numbered_for(candidate, problem),
                      !looks_set_aside(all_.file(candidate).name));
  }

  size_t likeliest_problem(size_t candidate, const Indices& some) {
    return std::ranges::max(some, {}, [&](size_t problem) { return merit(candidate, problem); });
  }

  // A weak program that loses to another version may be the answer to something else.
  Indices place_by_name(const Indices& weak) {
    for (const size_t candidate : weak) {
      const std::optional<size_t> name = named(candidate);
      if (name && all_.is_eligible(candidate, *name)) place(candidate, *name);
    }
    return those_where(weak, [&](size_t candidate) {
      return !named(candidate) || best_version(*named(candidate)) != candidate;
    });
  }

  // Files and problems that are left over belong together.
  void place_left_over(Indices open) {
    const Indices left = those_where(problems_, [&](size_t problem) { return is_free(problem); });
    Indices blank;
    while (true) {
      std::optional<Pairing> best;
      for (const size_t candidate : open) {
        for (const size_t problem : left) {
          const bool possible = is_free(problem) && all_.is_eligible(candidate, problem) &&
                                (earlier_[problem].empty() || share(candidate, problem) > 0);
          if (possible && (!best || merit(candidate, problem) > merit(best->first, best->second)))
            best = {candidate, problem};
        }
      }
      if (!best) break;
      const auto [candidate, problem] = *best;
      std::erase(open, candidate);
      for (Indices& pool : pools_) std::erase(pool, candidate);
      place(candidate, problem);
      matches_[problem].ground = Match::Ground::kLeftOver;
      if (share(candidate, problem) > 0 && (named(candidate) || !earlier_[problem].empty()))
        doubt(problem, {candidate, problem});
      if (share(candidate, problem) == 0 && !is_numbered_for(candidate, problem))
        blank.push_back(candidate);
    }
    for (const size_t candidate : open) {
      if (left.empty() || !all_.is_eligible(candidate, left[0])) continue;
      const size_t likeliest = likeliest_problem(candidate, left);
      if (!named(candidate) && !is_free(likeliest) && share(candidate, likeliest) > 0)
        place(candidate, likeliest);
      blank.push_back(candidate);
    }
    // One that passes nothing may still be what replaces an earlier program.
    for (const size_t candidate : blank) {
      for (const size_t problem : left) {
        if (is_free(problem) && !earlier_[problem].empty() &&
            !looks_set_aside(all_.file(candidate).name))
          doubt(problem, {candidate, problem});
      }
    }
  }

  // One file may hold the functions of several exercises, or be named for none and solve several.
  void share_programs() {
    for (const size_t problem : those_where(problems_, [&](size_t one) { return is_free(one); })) {
      for (const auto& [candidate, passed] : passed_) {
        if (all_.serves(candidate, problem) && earlier_[problem].empty()) {
          place(candidate, problem);
          const Showing shown = all_.showing(candidate, problem);
          if (shown.share > 0 && !shown.convincing) doubt(problem, {candidate, problem});
        } else if (!named(candidate) && earlier_[problem].empty() && has_index(passed, problem) &&
                   all_.showing(candidate, problem).passes_all) {
          place(candidate, problem);
        }
      }
    }
  }

  // A weak program's place rests on its name or on nothing, so where else it would earn matters.
  void doubt_weak(const Indices& weak) {
    for (const size_t candidate : weak) {
      const Indices homes = those_where(
          problems_, [&](size_t problem) { return best_version(problem) == candidate; });
      const double here = homes.empty() ? 0 : share(candidate, homes[0]);
      const bool backed =
          !homes.empty() && (named(candidate) == homes[0] || is_numbered_for(candidate, homes[0]));
      for (const size_t problem : problems_) {
        const double there = share(candidate, problem);
        if (!homes.empty() && there > here && !earlier_[homes[0]].empty())
          doubt(homes[0], {candidate, problem});
        if (firm_[problem] || has_index(pools_[problem], candidate)) continue;
        const std::optional<size_t> holder = best_version(problem);
        // Its name says that it is the answer to this one, which nothing else is.
        const bool misses_it =
            !holder && !backed && here > 0 && is_numbered_for(candidate, problem);
        if (!misses_it &&
            (there <= (holder ? share(*holder, problem) : 0) || (backed && there <= here)))
          continue;
        doubt(problem, {candidate, problem});
        if (homes.empty()) continue;
        doubt(problem, {candidate, homes[0]});
        if (here > 0) doubt(homes[0], {candidate, problem});
      }
    }
  }

  std::partial_ordering compare(size_t a, size_t b, size_t problem) {
    const double first = all_.samples(a, problem);
    const double second = all_.samples(b, problem);
    if (first != second) return first <=> second;
    // Samples can be passed by luck. Only versions of one program are not told apart by the suite.
    const bool unrelated = problems_.size() > 1 && all_.named(a) != all_.named(b) &&
                           !looks_set_aside(all_.file(a).name) &&
                           !looks_set_aside(all_.file(b).name);
    const auto standing = [&](size_t candidate) {
      return std::tuple((first < 1 || unrelated) && all_.showing(candidate, problem).convincing,
                        all_.can_start(candidate) && !all_.serves(candidate, problem),
                        all_.named(candidate) == problem,
                        problems_.size() > 1 && is_numbered_for(candidate, problem));
    };
    if (standing(a) != standing(b)) return standing(a) <=> standing(b);
    return compare_versions(all_.file(a), all_.file(b));
  }

  std::optional<size_t> best_version(size_t problem) {
    std::optional<size_t> best;
    for (const size_t candidate : pools_[problem]) {
      if (!best || std::is_gt(compare(candidate, *best, problem))) best = candidate;
    }
    return best;
  }

  void choose_version(size_t problem) {
    Match& match = matches_[problem];
    match.candidate = best_version(problem);
    if (!match.candidate) return;
    const size_t best = *match.candidate;
    if (problems_.size() > 1 && !is_chosen(problem) && match.ground != Match::Ground::kLeftOver)
      match.ground = named(best) == problem ? Match::Ground::kName : Match::Ground::kBehaviour;
    match.passed_over = those_where(pools_[problem], [&](size_t other) { return other != best; });
    for (const size_t other : match.passed_over) {
      if (std::is_eq(compare(other, best, problem)) &&
          share(other, problem) != share(best, problem))
        doubt(problem, {other, problem});
    }
  }

  Candidates& all_;
  const std::vector<std::string>& ids_;
  const std::vector<fs::path>& earlier_;
  const Indices problems_;
  std::map<size_t, Indices> passed_;  // By the candidate: the problems whose samples it passes.
  std::vector<Indices> pools_;        // By the problem: the versions of its answer.
  std::vector<bool> firm_;            // Whether behaviour or the teacher gave it its answer.
  std::vector<Match> matches_;
};

}  // namespace

std::vector<Match> match_programs(Candidates& candidates, const std::vector<std::string>& ids,
                                  const std::vector<fs::path>& earlier) {
  return Matcher(candidates, ids, earlier).run();
}

}  // namespace grader::course
