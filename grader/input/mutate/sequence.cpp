#include "grader/input/mutate/sequence.h"

#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "grader/input/evaluation.h"

namespace grader::input {
namespace {

class SequenceEditor {
 public:
  SequenceEditor(Sequence& sequence, const Material& material, Random& random)
      : values_(sequence.values),
        range_(sequence.range),
        width_(sequence.width),
        material_(material),
        random_(random) {}

  void edit() {
    if (!material_.comparisons.empty() && random_.chance(0.2)) return meet_comparison();
    if (!material_.hinted.empty() && random_.chance(0.15)) return plant_hint();
    if (size() == 1) return random_.chance(0.3) ? step() : put(values_[0], notable());
    if (is_table() && random_.chance(0.3)) return edit_table();
    static constexpr std::array kEdits = {
        &SequenceEditor::step,     &SequenceEditor::plant,   &SequenceEditor::plant,
        &SequenceEditor::transfer, &SequenceEditor::cluster, &SequenceEditor::alternate,
        &SequenceEditor::repeat,   &SequenceEditor::splice,  &SequenceEditor::progress,
        &SequenceEditor::reorder,  &SequenceEditor::reorder, &SequenceEditor::relabel,
        &SequenceEditor::mirror,   &SequenceEditor::scale};
    (this->*random_.pick(kEdits))();
  }

  void raise() {
    const bool down = range_.low < 0 && random_.chance(0.3);
    const Wide end = down ? range_.low : range_.high;
    const uint64_t way = random_.below(4);
    const Wide factor = random_.pick(std::array{2, 10, 1000});
    const Wide gap = Wide{range_.high} - *std::ranges::max_element(values_);
    for (int64_t& value : values_) {
      put(value, way == 0   ? end
                 : way == 1 ? value * factor
                 : way == 2 ? value + gap
                            : end - end / 2 * random_.below(1 << 20) / (1 << 20));
    }
  }

  void reorder() {
    if (is_table() && random_.chance(0.5)) return pair_lines(true);
    const auto part = run();
    switch (random_.below(6)) {
      case 0:
        return std::reverse(part.begin(), part.end());
      case 1:
        return std::sort(part.begin(), part.end());
      case 2:
        return std::sort(part.rbegin(), part.rend());
      case 3:
        std::rotate(part.begin(), part.begin() + random_.below(part.size()), part.end());
        return;
      default:
        int64_t& first = any();
        std::swap(first, any());
    }
  }

 private:
  int64_t size() const { return std::ssize(values_); }
  bool is_table() const { return width_ > 0 && size() > width_ && size() % width_ == 0; }
  int64_t& any() { return values_[random_.below(values_.size())]; }
  Wide sign() { return random_.chance(0.5) ? 1 : -1; }
  // Usually nothing.
  Wide nudge() { return random_.chance(0.6) ? 0 : sign(); }
  void put(int64_t& value, Wide wanted) const {
    value = static_cast<int64_t>(std::max<Wide>(range_.low, std::min<Wide>(wanted, range_.high)));
  }

  std::span<int64_t> run() {
    const int64_t length = random_.chance(0.4) ? size() : some_of(size(), random_);
    return std::span(values_).subspan(random_.between(0, size() - length), length);
  }

  Wide known() {
    return material_.neighbours.empty() || random_.chance(0.5) ? any()
                                                               : random_.pick(material_.neighbours);
  }

  Wide power() {
    const auto largest = static_cast<uint64_t>(std::max<Wide>(range_.high, -Wide{range_.low}));
    const uint64_t bits = random_.below(std::bit_width(largest) + 1);
    Wide number = 1;
    if (random_.chance(0.6)) {
      number <<= bits;
    } else {
      for (uint64_t digits = bits * 3 / 10; digits > 0; --digits) number *= 10;
    }
    return range_.low < 0 ? number * sign() : number;
  }

  Wide combined() {
    const Wide a = known();
    const Wide b = known();
    return random_.pick(std::array{a + b, a + b, a - b, b - a, a * b, b == 0 ? a : a / b, a * 2,
                                   a / 2, -a, a ^ b, a * a});
  }

  Wide notable() {
    Wide number = 0;
    switch (random_.below(range_.span() < 32 ? 4 : 9)) {
      case 0:
        return random_.chance(0.5) ? range_.low + (random_.chance(0.2) ? Wide{1} : 0)
                                   : range_.high - (random_.chance(0.2) ? Wide{1} : 0);
      case 1:
        return range_.empty() ? range_.low : random_.between(range_.low, range_.high);
      case 2:
        return Wide{range_.nearest(0)} + random_.between(range_.low < 0 ? -4 : 0, 4);
      case 3:
      case 4:
        number = known();
        break;
      case 5:
        number = power();
        break;
      case 6:
        number = power();
        return number + number * random_.below(1024) / 1024;
      default:
        number = combined();
    }
    return number + nudge();
  }

  void step() {
    const Wide distance = sign() * some_of(10, random_);
    int64_t& value = any();
    put(value, value + distance);
  }

  void plant() {
    for (int64_t left = some_of(4, random_); left > 0; --left) {
      const Wide number = notable();
      put(any(), number);
    }
  }

  // Keeps the sum.
  void transfer() {
    int64_t& from = any();
    int64_t& to = any();
    const Wide amount = random_.chance(0.7) ? some_of(10, random_) : Wide{from} - range_.low;
    put(from, from - amount);
    put(to, to + amount);
  }

  void cluster() {
    const Wide centre = notable();
    const int64_t reach = random_.between(0, 2);
    for (int64_t& value : run()) put(value, centre + random_.between(-reach, reach));
  }

  void alternate() {
    std::array<Wide, 2> pair = {range_.low, range_.high};
    if (random_.chance(0.5)) pair = {notable(), notable()};
    if (range_.low < 0 && random_.chance(0.3)) pair[1] = -pair[0];
    const bool strictly = random_.chance(0.7);
    uint64_t turn = random_.below(2);
    for (int64_t& value : run()) put(value, pair[strictly ? turn++ % 2 : random_.below(2)]);
  }

  void repeat() {
    const auto part = run();
    const size_t period = some_of(std::max<int64_t>(std::ssize(part) / 2, 1), random_);
    for (size_t i = period; i < part.size(); ++i) part[i] = part[i - period];
  }

  void mirror() {
    const auto part = run();
    std::copy_n(part.begin(), part.size() / 2, part.rbegin());
  }

  void splice() {
    const std::vector<int64_t> donor = material_.donor.empty() ? values_ : material_.donor;
    const bool once = std::ssize(donor) <= size() && random_.chance(0.5);
    const auto part = once ? std::span(values_).subspan(
                                 random_.between(0, size() - std::ssize(donor)), donor.size())
                           : run();
    size_t next = once || random_.chance(0.5) ? 0 : random_.below(donor.size());
    for (int64_t& value : part) put(value, donor[next++ % donor.size()]);
  }

  void progress() {
    Wide number = random_.chance(0.4) ? range_.nearest(1) : notable();
    const Wide difference = sign() * some_of(10, random_);
    const bool doubles = random_.chance(0.2);
    for (int64_t& value : run()) {
      put(value, number);
      number = value + (doubles ? value : difference);
    }
  }

  // Keeps which values are equal, or makes two classes one.
  void relabel() {
    const int64_t a = any();
    int64_t b = any();
    if (a == b || random_.chance(0.3)) put(b, notable());
    const bool both_ways = random_.chance(0.7);
    for (int64_t& value : values_) value = value == a ? b : value == b && both_ways ? a : value;
  }

  void scale() {
    if (random_.chance(0.4)) return raise();
    const Wide amount = random_.between(2, 10);
    const Wide shift = random_.chance(0.5) ? sign() : notable() - values_[0];
    const uint64_t way = random_.below(4);
    for (int64_t& value : run()) {
      put(value, std::array{value * amount, value / amount, value + shift,
                            range_.nearest(0) + value % amount}[way]);
    }
  }

  // Exchanges two rows or columns, or copies one over the other.
  void pair_lines(bool exchange) {
    const bool rows = random_.chance(0.5);
    const int64_t height = size() / width_;
    const int64_t a = random_.between(0, (rows ? height : width_) - 1);
    const int64_t b = random_.between(0, (rows ? height : width_) - 1);
    for (int64_t i = 0; i < (rows ? width_ : height); ++i) {
      int64_t& first = values_[rows ? a * width_ + i : i * width_ + a];
      int64_t& second = values_[rows ? b * width_ + i : i * width_ + b];
      first = exchange ? std::exchange(second, first) : second;
    }
  }

  void edit_table() {
    const int64_t height = size() / width_;
    switch (random_.below(6)) {
      case 0:
        return rotate_rows();
      case 1:
        for (int64_t i = 0; height == width_ && i < size(); ++i) {
          if (i / width_ < i % width_)
            std::swap(values_[i], values_[i % width_ * width_ + i / width_]);
        }
        return;
      case 2: {
        const Wide number = notable();
        const int64_t rows = some_of(height, random_);
        const int64_t columns = some_of(width_, random_);
        const int64_t top = random_.between(0, height - rows);
        const int64_t corner = top * width_ + random_.between(0, width_ - columns);
        for (int64_t i = 0; i < rows * columns; ++i)
          put(values_[corner + i / columns * width_ + i % columns], number);
        return;
      }
      default:
        return pair_lines(random_.chance(0.6));
    }
  }

  // Each row is the first one, turned. Different values make a Latin square, or even a sudoku.
  void rotate_rows() {
    if (random_.chance(0.6)) {
      for (int64_t i = 0; i < width_; ++i) put(values_[i], Wide{range_.nearest(0)} + i);
    }
    const auto box = random_.chance(0.5) ? static_cast<int64_t>(std::sqrt(width_)) : 1;
    for (int64_t i = width_; i < size(); ++i)
      values_[i] = values_[(i + i / width_ % box * box + i / width_ / box) % width_];
  }

  void plant_hint() {
    Wide number = random_.pick(material_.hinted);
    number += nudge();
    int64_t& value = any();
    switch (random_.below(8)) {
      case 0:
        return put(value, number * random_.between(2, 5));
      case 1: {
        int64_t& other = any();
        if (number > range_.high || random_.chance(0.5)) put(other, number / 2);
        return put(value, number - other);
      }
      case 2: {
        Wide sum = 0;
        for (const int64_t each : values_) sum += each;
        return put(value, value + number - sum);
      }
      case 3:
        for (int64_t& each : run()) put(each, number);
        return;
      default:
        return put(value, number);
    }
  }

  void meet_comparison() {
    constexpr int kTries = 6;
    for (int tries = 1;; ++tries) {
      auto [had, wanted] = random_.pick(material_.comparisons);
      if (random_.chance(0.5)) std::swap(had, wanted);
      const Wide target = wanted + nudge();
      const auto start = values_.begin() + random_.below(values_.size());
      auto found = std::find(start, values_.end(), had);
      if (found == values_.end()) found = std::find(values_.begin(), values_.end(), had);
      if (found != values_.end()) return put(*found, target);
      // The program may have worked the number out by adding.
      if (tries == kTries || random_.chance(0.25)) return put(*start, *start + target - had);
    }
  }

  std::vector<int64_t>& values_;
  Interval range_;
  int64_t width_;
  const Material& material_;
  Random& random_;
};

}  // namespace

void edit_sequence(Sequence& sequence, const Material& material, Random& random) {
  SequenceEditor(sequence, material, random).edit();
}

void raise_sequence(Sequence& sequence, Random& random) {
  SequenceEditor(sequence, {}, random).raise();
}

void reorder_sequence(Sequence& sequence, Random& random) {
  SequenceEditor(sequence, {}, random).reorder();
}

std::vector<int64_t> respliced(std::vector<int64_t> values, const std::vector<int64_t>& donor,
                               Random& random) {
  if (!donor.empty() && (values.empty() || random.chance(0.5))) {
    if (random.chance(0.5)) values.clear();
    const int64_t at = random.between(0, std::ssize(values));
    for (int64_t copies = random.chance(0.5) ? 1 : some_of(4, random); copies > 0; --copies)
      values.insert(values.begin() + at, donor.begin(), donor.end());
    return values;
  }
  if (values.empty()) return values;
  const int64_t length = some_of(std::ssize(values), random);
  const auto first = values.begin() + random.between(0, std::ssize(values) - length);
  std::vector<int64_t> run(first, first + length);
  if (random.chance(0.4)) {
    values.erase(first, first + length);
  } else {
    if (random.chance(0.3)) std::ranges::reverse(run);
    values.insert(first + length, run.begin(), run.end());
  }
  return values;
}

}  // namespace grader::input
