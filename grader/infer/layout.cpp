#include "grader/infer/layout.h"

#include <algorithm>
#include <map>

#include "grader/base/text.h"

namespace grader::infer {
namespace {

constexpr size_t kMostForms = 10;
constexpr int64_t kLargestCount = 10'000'000;

class LayoutReader {
 public:
  LayoutReader(const Layout& layout, bool keep_rows)
      : steps_(layout.steps), known_(layout.values), kinds_(layout.values + steps_.size()) {
    if (keep_rows) reading_.rows.resize(steps_.size());
  }

  bool read(const Sample& sample) {
    sample_ = &sample;
    next_ = 0;
    return block(0, ++runs_) != kContradicted;
  }

  Reading finish() {
    reading_.surprise += 2.5 * static_cast<double>(std::ranges::count(kinds_, kNumber | kWord));
    for (const auto& form : widths_) reading_.surprise += 0.3 + 0.15 * form.second;
    return std::move(reading_);
  }

 private:
  enum Outcome { kRead, kStopped, kContradicted };
  static constexpr int kNumber = 1;
  static constexpr int kWord = 2;

  Outcome block(size_t index, int run) {
    for (; index < steps_.size(); ++index) {
      const Step& step = steps_[index];
      if (step.kind == Step::kEnd) return kRead;
      if (step.kind != Step::kRepeat) {
        if (!line(index, run)) return kContradicted;
        continue;
      }
      if (const Outcome outcome = repeat(index); outcome != kRead) return outcome;
      if (step.end == 0) return kStopped;
      index = step.end;
    }
    reading_.stops.push_back({sample_, next_, known_});
    return kStopped;
  }

  Outcome repeat(size_t index) {
    const Step& step = steps_[index];
    const bool free = step.count.form == Count::kFree;
    const auto count = step.count.in(known_);
    if (!free && (!count || *count > std::ssize(*sample_) - static_cast<int64_t>(next_)))
      return kContradicted;
    const int run = ++runs_;
    int64_t done = 0;
    for (; free ? !at_end(step) : done < *count; ++done) {
      const size_t start = next_;
      if (const Outcome outcome = block(index + 1, run); outcome != kRead) return outcome;
      if (next_ == start) return kContradicted;
    }
    if (step.until != nullptr && next_++ == sample_->size()) return kContradicted;
    if (!reading_.rows.empty()) reading_.rows[index].push_back({nullptr, known_, run, done});
    return kRead;
  }

  bool at_end(const Step& step) const {
    return next_ == sample_->size() ||
           (step.until != nullptr && (*sample_)[next_].text == step.until->text);
  }

  bool line(size_t index, int run) {
    static const Line blank;
    const Step& step = steps_[index];
    const bool empty = step.singles == 0 && step.count.in(known_) == 0;
    if (!empty && next_ == sample_->size()) return false;
    const Line& line = empty ? blank : (*sample_)[next_++];
    if (step.kind == Step::kText) {
      reading_.surprise += std::ranges::all_of(line.tokens, &Token::numeric) ? 1.5 : 0.15;
    } else if (!(step.kind == Step::kForms ? form(index, line) : values(index, line))) {
      return false;
    }
    if (!reading_.rows.empty()) reading_.rows[index].push_back({&line, known_, run});
    return true;
  }

  bool form(size_t index, const Line& line) {
    const Token& key = line.tokens[0];
    if (key.numeric && (!key.integer || *key.integer < -1 || *key.integer > 9)) return false;
    const int width = static_cast<int>(line.tokens.size());
    return widths_.try_emplace({index, key.text}, width).first->second == width &&
           widths_.size() <= kMostForms;
  }

  bool values(size_t index, const Line& line) {
    const Step& step = steps_[index];
    const int64_t items = std::ssize(line.tokens) - step.singles;
    if (items < 0) return false;
    for (int i = 0; i < step.singles; ++i) {
      known_[step.first_value + i] = &line.tokens[i];
      kinds_[step.first_value + i] |= line.tokens[i].numeric ? kNumber : kWord;
    }
    if (step.count.form == Count::kAbsent) return items == 0;
    if (step.count.form == Count::kFree) {
      const std::string_view last = line.tokens.back().text;
      reading_.surprise += items > 1 && (last == "0" || last == "-1") ? 0.1 : 0.7;
    } else if (step.count.in(known_) != items) {
      return false;
    }
    for (size_t i = step.singles; i < line.tokens.size(); ++i)
      kinds_[known_.size() + index] |= line.tokens[i].numeric ? kNumber : kWord;
    return true;
  }

  const std::vector<Step>& steps_;
  Known known_;
  // For each single value and then each step's array, the kinds of token seen there.
  std::vector<int> kinds_;
  std::map<std::pair<size_t, std::string_view>, int> widths_;
  Reading reading_;
  const Sample* sample_ = nullptr;
  size_t next_ = 0;
  int runs_ = 0;
};

}  // namespace

Token token_of(std::string_view text) {
  const auto digits = [](std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const std::string_view body = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits(body)) return {text, parse_integer(text), true};
  const size_t point = body.find('.');
  return {text, std::nullopt,
          point != std::string_view::npos && digits(body.substr(0, point)) &&
              digits(body.substr(point + 1))};
}

Sample sample_of(std::string_view text) {
  Sample sample;
  for (const std::string_view raw : split_lines(text)) {
    Line line{trim(raw), {}};
    for (const std::string_view word : split_tokens(raw)) line.tokens.push_back(token_of(word));
    if (!line.tokens.empty()) sample.push_back(std::move(line));
  }
  return sample;
}

std::optional<int64_t> Count::in(const Known& known) const {
  if (form == kConstant) return constant;
  if (first < 0) return std::nullopt;
  const int64_t a = known[first]->integer.value_or(-1);
  const int64_t b = second < 0 ? 0 : known[second]->integer.value_or(-1);
  if (std::min(a, b) < 0 || std::max(a, b) > kLargestCount) return std::nullopt;
  switch (form) {
    case kOneLess:
      return a > 0 ? std::optional(a - 1) : std::nullopt;
    case kOneMore:
      return a + 1;
    case kTwice:
      return 2 * a;
    case kPowerOfTwo:
      return a < 30 ? std::optional(int64_t{1} << a) : std::nullopt;
    case kProduct:
      return a * b;
    default:
      return a + b;
  }
}

bool Layout::counts_with(int value) const {
  return std::ranges::any_of(steps, [&](const Step& step) { return step.count.uses(value); });
}

std::optional<Reading> read_samples(const Layout& layout, const std::vector<Sample>& samples,
                                    bool keep_rows) {
  LayoutReader reader(layout, keep_rows);
  for (const Sample& sample : samples) {
    if (!reader.read(sample)) return std::nullopt;
  }
  return reader.finish();
}

}  // namespace grader::infer
