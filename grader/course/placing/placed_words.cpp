#include "grader/course/placing/placed_words.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/found_code.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"
#include "grader/course/placing/file_names.h"

namespace grader::course {
namespace {

std::string origin_name(const HandIn& hand_in) {
  const std::string name = hand_in.origin.filename();
  return hand_in.platform == Platform::kBlackboard ? name + ", " + hand_in.time : name;
}

void add_once(std::vector<Choice>& choices, Choice choice) {
  if (std::ranges::count(choices, choice) == 0) choices.push_back(std::move(choice));
}

}  // namespace

Phrase unopened_part(const HandIn& hand_in) {
  for (const Note& note : hand_in.remarks) {
    if (contains({"unreadable", "link", "over-limit"}, note.id)) return note.text;
  }
  return {};
}

PlacedWords::PlacedWords(const StudentWork& work, const Bench& bench)
    : work_(work), kinds_(bench.kinds) {
  for (const Examiner* examiner : bench.examiners) ids_.push_back(examiner->id());
}

Placed PlacedWords::absent() const {
  Placed placed{.status = Status::kAbsent};
  if (work_.doubts.empty()) placed.doubts = work_.doubts_if_no_code;
  if (work_.doubts.empty() && placed.doubts.empty())
    placed.remarks = {{"absent", phrase("Nothing was handed in.")}};
  return placed;
}

Note PlacedWords::no_code(size_t problem, const HandIn& hand_in) const {
  std::vector<std::string> names;
  bool has_source = false;
  for (const HandedFile& file : hand_in.files) {
    names.push_back(file.name.string());
    has_source |= !file.copy.empty() && kinds_.is_source(file.copy);
  }
  if (names.empty()) return {"no-code", phrase("No files were handed in.")};
  if (has_source) {
    return {"no-code", phrase("None of these is a program for problem {}: {}.", ids_[problem],
                              name_list(names))};
  }
  return {"no-code", phrase("No source file in a known language among: {}.", name_list(names))};
}

void PlacedWords::add_choice(size_t problem, const OwnProgram& program, const Match& match,
                             const Candidates& candidates, std::vector<Note>& remarks) const {
  const std::string name = program.file->name;
  const std::string& id = ids_[problem];
  if (match.ground == Match::Ground::kBehaviour) {
    remarks.push_back(
        {"placed-by-samples",
         phrase("{} was graded as problem {}, going by the cases that it passes.", name, id)});
  } else if (match.ground == Match::Ground::kLeftOver) {
    remarks.push_back(
        {"left-over",
         phrase("{} was graded as problem {}, which had no other program.", name, id)});
  } else if (match.ground == Match::Ground::kName && !name_contains(name, id) &&
             kinds_.titles.contains(id) && title_in(name, kinds_.titles.at(id))) {
    remarks.push_back(
        {"placed-by-title", phrase("{} was graded as problem {}, going by its name.", name, id)});
  }
  if (program.file->name.extension() != program.file->copy.extension() && may_wrap_code(name)) {
    remarks.push_back({"found-code", phrase("The code in {} was graded as {}.", name,
                                            program.file->copy.filename().string())});
  }
  std::vector<std::string> others;
  for (const size_t other : match.passed_over) {
    const HandedFile& file = candidates.file(other);
    if (std::ranges::count(program.source.companions, file.copy) == 0) others.push_back(file.name);
  }
  if (others.empty()) return;
  std::ranges::sort(others);
  remarks.push_back(
      {"several-files", phrase("Several files could be the solution. {} was graded, and not: {}.",
                               name, name_list(others))});
}

void PlacedWords::add_origin(size_t problem, Placed& placed, bool is_latest, uint64_t run) const {
  const HandIn& own = *placed.hand_in;
  if (own.old_result) return;
  const auto first = work_.hand_ins.begin();
  const auto last = first + static_cast<ptrdiff_t>(work_.own);
  // What the same place held before is no rival: the teacher has replaced it.
  const auto rival = std::find_if(first, last, [&](const HandIn& other) {
    return !other.old_result && (origin_name(other) != origin_name(own) || other.seen > own.seen);
  });
  if (!is_latest && placed.program && !placed.program->file->chosen_for.empty()) {
    placed.remarks.push_back(
        {"earlier-hand-in",
         phrase("The chosen file is in an earlier hand-in, from {}.", origin_name(own))});
  } else if (!is_latest) {
    placed.remarks.push_back(
        {"earlier-hand-in", phrase("The latest hand-in has no new program for problem {}, so an "
                                   "earlier one counts, from {}.",
                                   ids_[problem], origin_name(own))});
  } else if (rival != last && is_later(own, *rival) == true) {
    placed.remarks.push_back(
        {"latest-hand-in",
         phrase("The hand-in from {} counts, since it is later than the one from {}.",
                origin_name(own), origin_name(*rival))});
  }
  if (is_latest &&
      std::none_of(first, last, [&](const HandIn& other) { return other.seen == run; })) {
    placed.remarks.push_back(
        {"kept", phrase("This work was kept from an earlier run, on {}.", origin_name(own))});
  }
}

Choice PlacedWords::row_for(size_t problem, Phrase meaning, const std::string& column,
                            const std::string& cell) const {
  return {std::move(meaning),
          {{"student", work_.student.name}, {"problem", ids_[problem]}, {column, cell}}};
}

Choice PlacedWords::choosing(const OwnProgram& program, size_t problem) const {
  const std::string name = program.file->name;
  if (work_.hand_ins.size() == 1)
    return row_for(problem, phrase("{0} is for {1}", name, ids_[problem]), "file", name);
  return row_for(
      problem,
      phrase("{0} from {1} is for {2}", name, origin_name(*program.hand_in), ids_[problem]), "file",
      name + "#" + hand_in_tag(*program.hand_in));
}

Doubt PlacedWords::which_file(size_t problem, const std::optional<OwnProgram>& placed,
                              const std::vector<std::pair<OwnProgram, size_t>>& others) const {
  Doubt doubt{
      "which-file",
      phrase("Neither the cases nor the names show which file is for problem {}.", ids_[problem])};
  if (placed) doubt.choices.push_back(choosing(*placed, problem));
  for (const auto& [program, its_problem] : others)
    add_once(doubt.choices, choosing(program, its_problem));
  if (doubt.choices.size() == 1)
    doubt.choices.push_back(row_for(problem, phrase("None is"), "score", "0"));
  return doubt;
}

Doubt PlacedWords::which_hand_in(size_t problem, const Phrase& why, const Placed& one,
                                 const Placed& other) const {
  Doubt doubt{"which-hand-in", why};
  for (const Placed* placed : {&one, &other}) {
    add_once(doubt.choices, placed->program ? choosing(*placed->program, problem)
                                            : row_for(problem, phrase("None is"), "score", "0"));
  }
  return doubt;
}

Phrase PlacedWords::came_back(const HandIn& again, const HandIn& between) {
  return phrase(
      "{0} has a program that {1} had replaced. It may be an old download, or a change of mind.",
      origin_name(again), origin_name(between));
}

Doubt PlacedWords::unopened(size_t problem, const HandIn& hand_in,
                            const std::vector<std::string>& untried,
                            const OwnProgram& placed) const {
  Doubt doubt = unexplained(problem, hand_in, untried).value();
  doubt.choices = {choosing(placed, problem)};
  return doubt;
}

std::optional<Doubt> PlacedWords::unexplained(size_t problem, const HandIn& hand_in,
                                              const std::vector<std::string>& untried) const {
  const auto is_source = [&](const HandedFile& file) {
    return !file.copy.empty() && kinds_.is_source(file.copy);
  };
  const bool has_source = std::ranges::any_of(hand_in.files, is_source);
  std::vector<std::string> names = untried;
  for (const HandedFile& file : hand_in.files) {
    if (!is_source(file) && !is_plainly_no_program(file.name) &&
        !(has_source && is_header(file.name)) && archive_extension(file.name.string()).empty())
      names.push_back(file.name);
  }
  Phrase text = unopened_part(hand_in);
  if (text.empty() && names.empty()) return std::nullopt;
  text = text.empty()
             ? phrase("The program may be in a file that was not graded: {}.", name_list(names))
             : phrase("{} The program may be in there.", text);
  return Doubt{kUnexplainedFileDoubt,
               text,
               {row_for(problem, phrase("There is no program"), "file", kNobody)}};
}

}  // namespace grader::course
