#include "grader/oracle/wording/answer_wording.h"

#include <algorithm>
#include <map>

#include "grader/base/text.h"

namespace grader::oracle {
namespace {

// With fewer, a result may well be the same in all by chance.
constexpr size_t kManyCases = 10;

// How many atoms all start with, and then how many of the others all end with.
std::pair<size_t, size_t> shared_ends(const std::vector<Stretch>& all) {
  const Stretch first = all.front();
  size_t start = first.size();
  for (const Stretch other : all)
    start = std::min<size_t>(start, std::ranges::mismatch(first, other).in1 - first.begin());
  size_t end = first.size() - start;
  for (const Stretch other : all) {
    end = std::min<size_t>(
        end,
        std::mismatch(first.rbegin(), first.rend(), other.rbegin(), other.rend() - start).first -
            first.rbegin());
  }
  return {start, end};
}

// The stretches between numbers and line breaks.
std::vector<Stretch> segments_of(Stretch atoms) {
  std::vector<Stretch> segments;
  size_t start = 0;
  for (size_t i = 0; i <= atoms.size(); ++i) {
    const bool is_number = i < atoms.size() && atoms[i].is_number();
    if (i < atoms.size() && !is_number && (i == start || atoms[i].line == atoms[i - 1].line))
      continue;
    segments.push_back(atoms.subspan(start, i - start));
    start = is_number ? i + 1 : i;
  }
  return segments;
}

// Such a word may have been copied from there.
Words words_of_every_input(const std::vector<Case>& cases, const Atoms& answer) {
  std::vector<std::string> inputs;
  inputs.reserve(cases.size());
  for (const Case& test : cases)
    inputs.push_back(" " + lower_case(spelling_of(atoms_of(test.input))) + " ");
  Words words;
  for (const Atom& atom : answer) {
    const auto has_it = [word = " " + lower_case(atom.text) + " "](const std::string& input) {
      return input.find(word) != std::string::npos;
    };
    if (atom.is_word() && std::ranges::all_of(inputs, has_it)) words.emplace(atom.text);
  }
  return words;
}

// Whether each few numbers bring one more, as each record brings its label.
bool grows_with_numbers(const std::set<std::pair<int64_t, int64_t>>& counts) {
  const auto [numbers, uses] = *counts.begin();
  const auto [most_numbers, most_uses] = *counts.rbegin();
  return most_numbers > numbers &&
         std::ranges::all_of(counts, [&, n = numbers, u = uses, dn = most_numbers - numbers,
                                      du = most_uses - uses](const auto& each) {
           return (each.second - u) * dn == (each.first - n) * du;
         });
}

}  // namespace

Atoms Parted::all_results() const {
  Atoms all;
  all.reserve(results.size());
  for (const size_t place : results) all.push_back(atoms[place]);
  return all;
}

AnswerWording::AnswerWording(const std::vector<Case>& cases) {
  std::vector<Atoms> answers;
  for (const Case& test : cases) {
    Atoms atoms = atoms_of(*test.answer);
    if (std::ranges::count(answers, atoms) == 0) answers.push_back(std::move(atoms));
  }
  if (answers.size() < 2) return;
  find_ends(answers);
  find_labels(answers);
  Words stops = words_of_every_input(cases, answers.front());
  for (const std::string& word : stops) labels_.erase(word);
  stops.merge(Words(repeating_labels_));
  if (cases.size() < kManyCases) stops.merge(Words(result_words_));
  trim_ends(answers.front(), stops);
  // What the ends have given up may hold labels.
  const Words known = labels_;
  find_labels(answers);
  std::erase_if(labels_, [&](const std::string& word) {
    return stops.contains(word) && !known.contains(word);
  });
}

Stretch AnswerWording::middle_of(const Atoms& answer) const {
  return Stretch(answer).subspan(opening_.size(),
                                 answer.size() - opening_.size() - closing_.size());
}

void AnswerWording::find_ends(const std::vector<Atoms>& answers) {
  const auto [start, end] = shared_ends({answers.begin(), answers.end()});
  const Atoms& first = answers.front();
  for (size_t i = 0; i < first.size(); ++i) {
    if (i < start) opening_.emplace_back(first[i].text);
    if (i >= first.size() - end) closing_.emplace_back(first[i].text);
  }
}

void AnswerWording::find_labels(const std::vector<Atoms>& answers) {
  std::vector<std::vector<Stretch>> by_place;
  for (const Atoms& answer : answers) {
    const std::vector<Stretch> segments = segments_of(middle_of(answer));
    by_place.resize(std::max(by_place.size(), segments.size()));
    for (size_t i = 0; i < segments.size(); ++i) by_place[i].push_back(segments[i]);
  }
  // The last segment of each answer goes with the others' last.
  std::vector<Stretch> lasts;
  for (const Atoms& answer : answers) {
    const std::vector<Stretch> segments = segments_of(middle_of(answer));
    lasts.push_back(segments.back());
    std::erase_if(by_place[segments.size() - 1],
                  [&](Stretch each) { return each.data() == segments.back().data(); });
  }
  by_place.push_back(lasts);
  Words constant;
  for (const std::vector<Stretch>& segments : by_place) {
    if (segments.empty()) continue;
    const auto [start, end] = shared_ends(segments);
    for (const Stretch segment : segments) {
      for (size_t i = 0; i < segment.size(); ++i)
        (i < start || i >= segment.size() - end ? constant : result_words_)
            .emplace(segment[i].text);
    }
  }
  labels_.clear();
  for (const std::string& word : constant) {
    std::set<std::pair<int64_t, int64_t>> counts;
    std::set<int64_t> uses;
    for (const Atoms& answer : answers) {
      const auto count = std::ranges::count(answer, word, &Atom::text);
      counts.emplace(std::ranges::count_if(answer, &Atom::is_number), count);
      uses.insert(count);
    }
    const bool repeats = uses.size() > 1 && grows_with_numbers(counts);
    // One answer alone cannot show that a word always comes.
    const bool is_witnessed =
        !uses.contains(0) || (uses.size() > 2 && !atoms_of(word)[0].is_word());
    if (result_words_.contains(word) || !(uses.size() == 1 || repeats) || !is_witnessed) {
      result_words_.insert(word);
      continue;
    }
    labels_.insert(word);
    if (repeats && atoms_of(word)[0].is_word()) repeating_labels_.insert(word);
  }
}

// The ends lose whatever could as well be a result that happens not to vary.
void AnswerWording::trim_ends(const Atoms& answer, const Words& stops) {
  const auto is_stop = [&](const Atom& atom) {
    return atom.is_word() && stops.contains(atom.text);
  };
  const auto varies = [&](size_t at) { return result_words_.contains(answer[at].text); };
  size_t start =
      std::find_if(answer.begin(), answer.begin() + opening_.size(), is_stop) - answer.begin();
  for (size_t before = SIZE_MAX; start != before;) {
    before = start;
    start = bare_number_in(answer, 0, start).value_or(start);
    if (start > 0 && (varies(start - 1) || ends_with_sign(answer, 0, start))) --start;
  }
  size_t end = answer.size() - closing_.size();
  for (size_t at = end; at < answer.size(); ++at) {
    if (is_stop(answer[at]) || (at == end && varies(at))) end = at + 1;
  }
  while (const auto number = bare_number_in(answer, std::max<size_t>(end, 1), answer.size()))
    end = *number + 1;
  if (end == 0 && !answer.empty() && answer[0].is_number()) end = 1;
  opening_.resize(start);
  closing_.erase(closing_.begin(),
                 closing_.end() - static_cast<std::ptrdiff_t>(answer.size() - end));
}

Parted AnswerWording::parted(std::string_view answer) const {
  Parted all{answer, atoms_of(answer)};
  const auto same = [](const std::string& word, const Atom& atom) { return word == atom.text; };
  const auto first =
      std::mismatch(opening_.begin(), opening_.end(), all.atoms.begin(), all.atoms.end(), same)
          .second;
  const auto last = std::mismatch(closing_.rbegin(), closing_.rend(), all.atoms.rbegin(),
                                  std::make_reverse_iterator(first), same)
                        .second.base();
  for (auto atom = first; atom != last; ++atom) {
    if (!labels_.contains(atom->text)) all.results.push_back(atom - all.atoms.begin());
  }
  return all;
}

}  // namespace grader::oracle
