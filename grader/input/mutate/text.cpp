#include "grader/base/text.h"

#include <array>
#include <cmath>
#include <functional>
#include <set>

#include "grader/input/generate.h"
#include "grader/input/mutate/mutators.h"
#include "grader/input/mutate/text_resize.h"
#include "grader/input/mutate/tokens.h"

namespace grader::input {
namespace {

// Tokens take far more memory than the values of a record.
constexpr double kMostTokens = kMostGeneratedValues * 0.55;

// Makes one edit to a text that has a token.
class TextEditor {
 public:
  TextEditor(const std::string& input, std::string_view other, const Hints& hints, Random& random)
      : input_(input), other_(other), hints_(hints), random_(random) {
    for (const std::string_view line : split_lines(input)) {
      const auto tokens = split_tokens(line);
      lines_.emplace_back(tokens.begin(), tokens.end());
    }
    outline_ = guess_outline(lines_, random);
  }

  std::string text() const {
    std::string text;
    for (const auto& line : lines_) text.append(join(line, " ")).push_back('\n');
    return text;
  }

  void vary() {
    const Section& section = random_.pick(outline_.sections);
    if (section.lines < 2 || random_.chance(0.85)) return edit_values(false);
    auto& row = lines_[section.first + random_.below(section.lines)];
    auto& other = lines_[section.first + random_.below(section.lines)];
    row = section.tree || random_.chance(0.6) ? std::exchange(other, row) : other;
  }

  void shrink() {
    resize([&](int64_t now) { return now - some_of(std::max<int64_t>(now / 2, 1), random_); });
  }

  // Limits are mostly round numbers, which doubling would pass by.
  void grow() {
    const auto larger = [&](int64_t now) {
      int64_t unit = 1;
      while (unit * 10 <= now) unit *= 10;
      return random_.chance(0.6) ? 2 * now : unit * (now < 2 * unit ? 2 : now < 5 * unit ? 5 : 10);
    };
    if (random_.chance(0.3) || !resize(larger)) edit_values(true);
  }

  void mutate() {
    const uint64_t roll = random_.below(1000);
    if (roll < 120) return grow();
    if (roll < 160) return shrink();
    if (roll < 290 && resize([&](int64_t now) { return another_count(now, hints_, random_); }))
      return;
    // Now and then it leaps, as a slow program may do nothing new on the way to the limit.
    if (roll < 370) return edit_values(true);
    if (roll < 998) return roll < 940 ? vary() : splice();
    resize([&](int64_t) { return random_.pick(std::array{1000, 5000, 100'000, 200'000}); });
  }

 private:
  using Section = Outline::Section;

  bool is_word(const Section& section) const {
    const auto& line = lines_[section.first];
    return line.size() == 1 && (section.in_characters || (!parse_integer(line[0]) &&
                                                          line[0].find('.') == std::string::npos));
  }

  // False if nothing seems to have a length.
  bool resize(const std::function<int64_t(int64_t)>& new_length) {
    std::vector<int> counts;
    for (int i = 0; i < std::ssize(outline_.counts); ++i) {
      if (outline_.counts[i].used) counts.push_back(i);
    }
    std::vector<const Section*> free;
    for (const Section& section : outline_.sections) {
      if (!section.announced() && (is_word(section) || lines_[section.first].size() > 4))
        free.push_back(&section);
    }
    if (counts.empty() && free.empty()) return false;
    const size_t choice = random_.below(counts.size() + free.size());
    if (choice < counts.size()) {
      const int count = counts[choice];
      const auto now = static_cast<int64_t>(outline_.counts[count].value);
      resize_count(lines_, outline_, count, within_room(count, now, new_length(now)), random_);
      return true;
    }
    const Section& section = *free[choice - counts.size()];
    auto& line = lines_[section.first];
    const int64_t now = is_word(section) ? std::ssize(line[0]) : std::ssize(line);
    resize_line(line, 0, is_word(section), within_room(-1, now, new_length(now)), random_);
    return true;
  }

  size_t within_room(int count, int64_t now, int64_t wanted) const {
    const auto is_square = [&](const Section& section) {
      return count >= 0 && section.down == count && section.across == count;
    };
    double values = 0;
    for (const auto& line : lines_) {
      for (const std::string& token : line)
        values += token.size() < 20 && parse_integer(token) ? 1 : static_cast<double>(token.size());
    }
    double factor = std::max(1.0, kMostTokens / values);
    if (std::ranges::any_of(outline_.sections, is_square)) factor = std::sqrt(factor);
    return std::clamp<int64_t>(wanted, 1, static_cast<int64_t>(static_cast<double>(now) * factor));
  }

  // A token, a line, a column or a whole section, without the counts. `width` is that of a table.
  std::vector<std::string*> some_tokens(const Section& section, int64_t& width) {
    const size_t row = section.first + random_.below(section.lines);
    const size_t columns = lines_[row].size();
    const bool one_row = section.across >= 0 && random_.chance(0.3);
    const bool one_column = section.across < 0 && columns > 0 && random_.chance(0.65);
    const size_t column = one_column ? random_.below(columns) : 0;
    std::set<size_t> counts;
    for (const Outline::Count& count : outline_.counts) {
      if (count.used && count.line == section.first) counts.insert(count.token);
    }
    std::vector<std::string*> tokens;
    for (size_t line = section.first; line < section.first + section.lines; ++line) {
      for (size_t i = 0; i < lines_[line].size() && (!one_row || line == row); ++i) {
        if ((!one_column || i == column) && !counts.contains(i)) tokens.push_back(&lines_[line][i]);
      }
    }
    if (!one_column)
      width = section.in_characters ? std::ssize(lines_[row][0]) : std::ssize(lines_[row]);
    return tokens;
  }

  Material material_for(const TokenSequence& tokens) {
    Material material = hinted_material(hints_, tokens.domain, tokens.sequence.range, random_);
    const auto lines = split_lines(other_.empty() || random_.chance(0.5) ? input_ : other_);
    if (lines.empty()) return material;
    for (const std::string_view token : split_tokens(random_.pick(lines)))
      append_cells(tokens.domain, token, material.neighbours);
    if (material.donor.empty()) material.donor = material.neighbours;
    return material;
  }

  void edit_values(bool raise) {
    constexpr int kTries = 8;
    for (int tries = 0; tries < kTries; ++tries) {
      const Section& section = random_.pick(outline_.sections);
      int64_t width = 0;
      std::vector<std::string*> chosen = some_tokens(section, width);
      if (chosen.empty()) continue;
      if (section.tree && lines_[section.first].size() == 2) return move_leaf(section);
      TokenSequence tokens(std::move(chosen), raise || random_.chance(0.2), random_);
      tokens.sequence.width = width;
      if (raise) {
        raise_sequence(tokens.sequence, random_);
      } else {
        edit_sequence(tokens.sequence, material_for(tokens), random_);
      }
      tokens.write(random_);
      return keep_columns_in_order(section);
    }
  }

  // Most other changes would leave no tree.
  void move_leaf(const Section& tree) {
    const size_t nodes = tree.lines + 1;
    std::map<std::string, int> degrees;
    for (size_t line = tree.first; line < tree.first + tree.lines; ++line) {
      for (const std::string& node : lines_[line]) ++degrees[node];
    }
    const size_t start = random_.below(tree.lines);
    for (size_t i = 0; i < tree.lines; ++i) {
      auto& edge = lines_[tree.first + (start + i) % tree.lines];
      const size_t leaf = degrees[edge[1]] == 1 ? 1 : 0;
      const std::string parent = std::to_string(1 + random_.below(nodes));
      if (degrees[edge[leaf]] > 1 || parent == edge[leaf]) continue;
      edge[1 - leaf] = parent;
      return;
    }
  }

  // If the last two numbers of every row were in order, as the ends of a range are, they stay so.
  void keep_columns_in_order(const Section& section) {
    if (section.down < 0 || section.across >= 0) return;
    const auto falls = [](const auto& row) {
      return row.size() > 1 && parse_integer(row[row.size() - 2]) > parse_integer(row.back());
    };
    const auto before = split_lines(input_);
    for (size_t line = section.first; line < section.first + section.lines; ++line) {
      if (falls(split_tokens(before[line]))) return;
    }
    if (random_.chance(0.15)) return;
    for (size_t line = section.first; line < section.first + section.lines; ++line) {
      auto& row = lines_[line];
      if (falls(row)) std::swap(row[row.size() - 2], row.back());
    }
  }

  // Changes the length of a word that stands alone, and its count if it has one.
  void splice() {
    const Section& section = random_.pick(outline_.sections);
    if (!is_word(section) || (section.down >= 0 && section.across >= 0)) return vary();
    auto& line = lines_[section.first + random_.below(section.lines)];
    if (line.empty()) return;
    TokenSequence word({line.data()}, random_.chance(0.5), random_);
    if (!word.domain.joined) return vary();
    const Material material = material_for(word);
    const auto letters = respliced(word.sequence.values, material.donor, random_);
    if (letters.empty() || std::ssize(letters) > kMostGeneratedValues) return;
    word.sequence.values = letters;
    word.write(random_);
    if (section.across < 0) return;
    const Outline::Count& count = outline_.counts[section.across];
    lines_[count.line][count.token] = std::to_string(letters.size());
  }

  std::string_view input_;
  std::string_view other_;
  const Hints& hints_;
  Random& random_;
  TokenLines lines_;
  Outline outline_;
};

class TextMutator : public Mutator {
 public:
  std::string vary(const std::string& input, Random& random) const override {
    return edited(&TextEditor::vary, input, "", {}, random);
  }
  std::string shrink(const std::string& input, Random& random) const override {
    return edited(&TextEditor::shrink, input, "", {}, random);
  }
  std::string grow(const std::string& input, Random& random) const override {
    return edited(&TextEditor::grow, input, "", {}, random);
  }
  // Every further edit is one more that the validator may reject.
  std::string mutate(const std::string& input, const std::string& other, const Hints& hints,
                     Random& random) const override {
    std::string text = edited(&TextEditor::mutate, input, other, hints, random);
    for (int edits = 1; edits < 4 && random.chance(0.25); ++edits)
      text = edited(&TextEditor::mutate, text, other, hints, random);
    return text;
  }

 private:
  static std::string edited(void (TextEditor::*edit)(), const std::string& input,
                            std::string_view other, const Hints& hints, Random& random) {
    constexpr int kAttempts = 4;
    for (int attempt = 0; attempt < kAttempts && !trim(input).empty(); ++attempt) {
      TextEditor editor(input, other, hints, random);
      (editor.*edit)();
      if (std::string text = editor.text(); text != input) return text;
    }
    return input;
  }
};

}  // namespace

std::unique_ptr<Mutator> text_mutator() { return std::make_unique<TextMutator>(); }

}  // namespace grader::input
