#include "grader/oracle/wording/frame.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::oracle {
namespace {

// Whether the `length` atoms at `at` say again what those before them do. A number may have counted
// up.
bool says_again(const Atoms& atoms, size_t at, size_t length) {
  const auto follows = [](const Atom& before, const Atom& next) {
    const auto count = parse_integer(before.text);
    return before == next ||
           (count && *count < INT64_MAX && parse_integer(next.text) == *count + 1);
  };
  const auto start = atoms.begin() + static_cast<std::ptrdiff_t>(at - length);
  const auto middle = start + static_cast<std::ptrdiff_t>(length);
  return at + length <= atoms.size() && std::any_of(start, middle, std::mem_fn(&Atom::is_word)) &&
         std::equal(start, middle, middle, follows);
}

bool is_within(Stretch part, Stretch whole) {
  return std::search(whole.begin(), whole.end(), part.begin(), part.end()) != whole.end() ||
         part.empty();
}

// Where the text goes on after wording that ends at `from`.
const char* after_wording(const char* from, const char* next) {
  const size_t line_end = std::string_view(from, next).rfind('\n');
  return line_end != std::string_view::npos ? from + line_end + 1 : std::min(from + 1, next);
}

// The white space before result `k`, or after the last.
std::string_view space_before(const Parted& text, size_t k) {
  const size_t end = text.gap_end(k);
  const char* next = end == text.atoms.size() ? text.text.end() : text.atoms[end].text.begin();
  const char* from = end == 0 ? text.text.begin() : text.atoms[end - 1].text.end();
  if (k == 0 && end > 0) from = after_wording(from, next);
  // What a loop printed may lie between.
  const size_t last = std::string_view(from, next).find_last_not_of(" \t\r\n");
  return {last == std::string_view::npos ? from : after_wording(from + last + 1, next), next};
}

}  // namespace

// Parts one output by a frame, as far as it has the answer's results.
class Frame::Matcher {
 public:
  Matcher(const AnswerStudy& study, const Frame& frame, const Sighting& run)
      : study_(study),
        frame_(frame),
        answer_(run.answer),
        output_{run.output, frame.atoms_in(run.output)} {
    const size_t count = answer_.results.size();
    end_ = output_.atoms.size();
    if (count == 0) {
      match_without_results();
      return;
    }
    size_t at = 0;
    for (const Stretch closing : {Stretch(frame.closing_), answer_.gap(count)}) {
      if (closing.empty() || closing.size() > end_ || !stands_at(closing, end_ - closing.size()))
        continue;
      end_ -= closing.size();
      break;
    }
    for (size_t k = 0; k < count && fits_; ++k) {
      at += wording_at(at, k);
      fits_ = at < end_ && study.resembles(output_.atoms[at], answer_.result(k));
      if (at < end_) output_.results.push_back(at++);
    }
    fits_ &= at >= end_;
    for (; at < end_; ++at) output_.results.push_back(at);
  }

  bool fits() const { return fits_; }
  const Parted& output() const { return output_; }

 private:
  bool stands_at(Stretch wording, size_t at) const {
    return at + wording.size() <= end_ &&
           std::ranges::equal(Stretch(output_.atoms).subspan(at, wording.size()), wording,
                              [&](const Atom& printed, const Atom& wanted) {
                                return study_.resembles(printed, wanted);
                              });
  }

  void match_without_results() {
    Atoms whole = frame_.opening_;
    whole.insert(whole.end(), frame_.closing_.begin(), frame_.closing_.end());
    fits_ = output_.atoms == whole || output_.atoms == answer_.atoms;
    for (size_t at = 0; !fits_ && at < end_; ++at) output_.results.push_back(at);
  }

  // How many atoms of wording stand before result `k`.
  size_t wording_at(size_t at, size_t k) const {
    std::vector<Stretch> ways;
    if (k == 0) {
      ways.emplace_back(frame_.opening_);
    } else if (k <= frame_.between_.size()) {
      ways.emplace_back(frame_.between_[k - 1]);
    } else {
      ways.assign(frame_.between_.begin(), frame_.between_.end());
    }
    ways.push_back(answer_.gap(k));
    size_t longest = 0;
    for (const Stretch way : ways) {
      if (!stands_at(way, at) || ends_with_sign(output_.atoms, at, at + way.size())) continue;
      const size_t next = at + way.size();
      // The opening is never taken for a result.
      const bool is_sure = k == 0 && !way.empty();
      if (is_sure || (next < end_ && study_.resembles(output_.atoms[next], answer_.result(k))))
        return way.size();
      longest = std::max(longest, way.size());
    }
    return longest;
  }

  const AnswerStudy& study_;
  const Frame& frame_;
  const Parted& answer_;
  Parted output_;
  size_t end_ = 0;
  bool fits_ = true;
};

// Each place at which an output has its answer's results suggests a frame: all the rest.
class Frame::Learner {
 public:
  Learner(const AnswerStudy& study, const std::vector<Sighting>& seen)
      : study_(study), seen_(seen) {
    const Atoms first = atoms_of(seen.front().output);
    shared_start_ = first.size();
    for (const Sighting& run : seen) {
      const Atoms atoms = atoms_of(run.output);
      outputs_vary_ |= atoms != first;
      shared_start_ =
          std::min<size_t>(shared_start_, std::ranges::mismatch(first, atoms).in1 - first.begin());
    }
  }

  Frame best() {
    constexpr size_t kMostStarts = 6;
    if (!outputs_vary_ && study_.answers_vary()) return {};
    best_score_ = explained_by(best_).size();
    for (const size_t loop_within : {size_t{0}, shared_start_}) {
      for (const Sighting& run : seen_) {
        Frame frame;
        frame.loop_within_ = loop_within;
        Parted output{run.output, frame.atoms_in(run.output)};
        size_t tried = 0;
        for (size_t start = output.atoms.size(); start-- > 0 && tried < kMostStarts;) {
          if (!find_results(run.answer, start, output)) continue;
          ++tried;
          if (may_be_wording(run.answer, output)) consider(frame, run.answer, output);
        }
      }
    }
    return best_;
  }

 private:
  bool find_results(const Parted& answer, size_t start, Parted& output) const {
    output.results.clear();
    for (size_t at = start;
         at < output.atoms.size() && output.results.size() < answer.results.size(); ++at) {
      if (study_.resembles(output.atoms[at], answer.result(output.results.size()))) {
        output.results.push_back(at);
      } else if (at == start) {
        return false;
      }
    }
    return !output.results.empty() && output.results.size() == answer.results.size();
  }

  bool may_be_wording(const Parted& answer, const Parted& output) const {
    const size_t count = answer.results.size();
    for (size_t k = 0; k <= count; ++k) {
      const Stretch gap = output.gap(k);
      if (gap.empty() || std::ranges::equal(gap, answer.gap(k))) continue;
      const std::string text = spelling_of(gap);
      if (printable(text) != text ||
          bare_number_in(output.atoms, output.gap_start(k), output.gap_end(k)))
        return false;
      const bool splits_phrase =
          k > 0 && k < count && answer.gap(k).empty() && !answer.result(k - 1).is_number() &&
          !answer.result(k).is_number() && answer.result(k - 1).line == answer.result(k).line;
      if (splits_phrase || takes_anothers_label(answer, gap, k)) return false;
    }
    // With one answer to go by, "not prime" could be "prime" after a prompt.
    return study_.answers_vary() || answer.result(0).is_number() || output.gap(0).empty() ||
           !output.gap(0).back().is_word() || output.gap(0).back().line != output.result(0).line;
  }

  // As "max: 1, min: 3" does for "min: 1, max: 3".
  static bool takes_anothers_label(const Parted& answer, Stretch gap, size_t k) {
    const auto last_word = [](Stretch atoms) {
      const auto word = std::find_if(atoms.rbegin(), atoms.rend(), std::mem_fn(&Atom::is_word));
      return word == atoms.rend() ? "" : lower_case(word->text);
    };
    const std::string word = last_word(gap);
    if (word.empty() || word == last_word(answer.gap(k)) || last_word(answer.gap(k)).empty())
      return false;
    for (size_t other = 0; k < answer.results.size() && other < answer.results.size(); ++other) {
      if (word == last_word(answer.gap(other))) return true;
    }
    return false;
  }

  std::map<std::string, const Parted*> explained_by(const Frame& frame) const {
    std::map<std::string, const Parted*> answers;
    for (const Sighting& run : seen_) {
      if (Matcher(study_, frame, run).fits()) answers[run.answer.key()] = &run.answer;
    }
    return answers;
  }

  void consider(Frame frame, const Parted& answer, const Parted& output) {
    const size_t count = answer.results.size();
    const auto copy = [&](size_t k) { return Atoms(output.gap(k).begin(), output.gap(k).end()); };
    frame.opening_ = copy(0);
    frame.closing_ = copy(count);
    for (size_t k = 1; k < count; ++k) frame.between_.push_back(copy(k));
    // Text between results counts only as far as another answer has borne it out.
    size_t witnessed = 0;
    for (const auto& [key, other] : explained_by(frame)) {
      if (key != answer.key()) witnessed = std::max(witnessed, other->results.size());
    }
    const auto has_word = [](const Atoms& gap) { return std::ranges::any_of(gap, &Atom::is_word); };
    if (study_.answers_vary() || std::ranges::any_of(frame.between_, has_word))
      frame.between_.resize(std::min(frame.between_.size(), std::max<size_t>(witnessed, 1) - 1));
    const auto explained = explained_by(frame);
    if (explained.size() <= best_score_ || !always_comes(frame, answer, explained.size() > 1) ||
        hides_a_result(answer, output, explained))
      return;
    best_score_ = explained.size();
    best_ = std::move(frame);
  }

  // With `if_right`, an output that lacks its results may lack the ends too.
  bool always_comes(const Frame& frame, const Parted& answer, bool if_right) const {
    const auto is_like = [&](Stretch printed, Stretch wording) {
      return std::ranges::equal(printed, wording, [&](const Atom& one, const Atom& other) {
        return study_.resembles(one, other);
      });
    };
    const size_t first = is_like(frame.opening_, answer.gap(0)) ? 0 : frame.opening_.size();
    const size_t last = is_like(frame.closing_, answer.gap(answer.results.size())) ||
                                std::ranges::none_of(frame.closing_, &Atom::is_word)
                            ? 0
                            : frame.closing_.size();
    return std::ranges::all_of(seen_, [&](const Sighting& run) {
      Parted output{run.output, frame.atoms_in(run.output)};
      const Stretch atoms = output.atoms;
      const auto has = [&](Stretch end, bool at_start) {
        return end.size() <= atoms.size() &&
               is_like(at_start ? atoms.first(end.size()) : atoms.last(end.size()), end);
      };
      if ((first == 0 || has(frame.opening_, true)) && (last == 0 || has(frame.closing_, false)))
        return true;
      for (size_t start = has(frame.opening_, true) ? frame.opening_.size() : 0;
           if_right && start < atoms.size(); ++start) {
        if (find_results(run.answer, start, output)) return false;
      }
      return if_right;
    });
  }

  // Whether the output has all the words of some answer's phrase that has this one.
  bool completes_a_phrase(const Atom& word, const Parted& output) const {
    const auto is_printed = [&](const Atom& wanted) {
      return std::ranges::any_of(output.atoms,
                                 [&](const Atom& atom) { return study_.resembles(atom, wanted); });
    };
    return std::ranges::any_of(study_.phrases(), [&](const auto& phrase) {
      const Atoms atoms = atoms_of(phrase.first);
      return std::ranges::all_of(atoms, is_printed) &&
             std::ranges::any_of(atoms,
                                 [&](const Atom& atom) { return study_.resembles(word, atom); });
    });
  }

  // "is not prime" may be all that a program ever says. A word that is a result elsewhere, and that
  // stands in one sentence with a result, must be seen to go with answers of both kinds.
  bool hides_a_result(const Parted& answer, const Parted& output,
                      const std::map<std::string, const Parted*>& explained) const {
    const auto ends_sentence = [](const Atom& atom) { return atom.kind == Atom::kMark; };
    for (size_t k = 0; k <= answer.results.size(); ++k) {
      Stretch gap = output.gap(k);
      if (k == 0 && !gap.empty()) {
        const auto stop = std::find_if(gap.rbegin() + 1, gap.rend(), ends_sentence);
        gap = gap.last(stop - gap.rbegin());
      }
      for (const Atom& atom : gap) {
        const Stretch one(&atom, 1);
        if (!study_.is_result_word(atom.text) || is_within(one, answer.gap(k)) ||
            (k == 0 && !atom.is_word()))
          continue;
        if (!completes_a_phrase(atom, output)) continue;
        const auto with = std::ranges::count_if(explained, [&](const auto& each) {
          return std::ranges::any_of(each.second->all_results(), [&](const Atom& result) {
            return study_.resembles(atom, result);
          });
        });
        if (with == 0 || with == std::ssize(explained)) return true;
      }
    }
    return false;
  }

  const AnswerStudy& study_;
  const std::vector<Sighting>& seen_;
  size_t shared_start_ = 0;
  bool outputs_vary_ = false;
  Frame best_;
  size_t best_score_ = 0;
};

Frame Frame::learn(const AnswerStudy& study, const std::vector<Sighting>& seen) {
  return seen.empty() ? Frame() : Learner(study, seen).best();
}

Atoms Frame::atoms_in(std::string_view output) const {
  constexpr size_t kLongestPrompt = 24;
  Atoms atoms = atoms_of(output);
  for (size_t end = 1; end <= std::min(loop_within_, atoms.size()); ++end) {
    for (size_t length = 1; length <= std::min(end, kLongestPrompt); ++length) {
      size_t stop = end;
      while (says_again(atoms, stop, length)) stop += length;
      if (stop == end) continue;
      atoms.erase(atoms.begin() + static_cast<std::ptrdiff_t>(end),
                  atoms.begin() + static_cast<std::ptrdiff_t>(stop));
      return atoms;
    }
  }
  return atoms;
}

Unworded Frame::unworded(const AnswerStudy& study, const Sighting& run) const {
  const Matcher matcher(study, *this, run);
  const Parted& answer = run.answer;
  const Parted& output = matcher.output();
  Unworded bare{.printed = output.all_results()};
  for (const Stretch end : {output.gap(0), output.gap(output.results.size())}) {
    for (const Atom& atom : end) {
      if (atom.is_word()) bare.own_words.insert(lower_case(atom.text));
    }
  }
  for (const Atom& atom : answer.atoms) bare.own_words.erase(lower_case(atom.text));
  const size_t shared = std::min(answer.results.size(), output.results.size());
  size_t line = 0;
  for (size_t k = 0; k <= std::max(answer.results.size(), output.results.size()); ++k) {
    const bool is_end = k > 0 && (k == answer.results.size() || k == output.results.size());
    const bool is_worded = k <= shared && !(answer.gap(k).empty() && output.gap(k).empty());
    if (k <= shared) bare.only_adds &= is_within(answer.gap(k), output.gap(k));
    // Both get the output's line breaks in place of wording, so that messages number its lines.
    std::string space;
    if (is_worded && k < output.results.size()) space.assign(output.result(k).line - line, '\n');
    if (is_worded && k > 0 && space.empty()) space = is_end ? "\n" : " ";
    for (const auto& [text, into] : {std::pair{&answer, &bare.answer}, {&output, &bare.output}}) {
      if (k > text->results.size()) continue;
      if (k == 0 && is_worded) {
        const std::string_view own = space_before(*text, 0);
        *into += space + std::string(own.substr(own.rfind('\n') + 1));
      } else {
        *into += is_worded               ? space
                 : !text->gap(k).empty() ? " "
                                         : std::string(space_before(*text, k));
      }
      if (k < text->results.size()) *into += text->result(k).text;
    }
    if (k < output.results.size()) line = output.result(k).line;
  }
  return bare;
}

}  // namespace grader::oracle
