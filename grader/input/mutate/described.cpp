#include "grader/input/generate.h"
#include "grader/input/mutate/mutators.h"
#include "grader/input/mutate/record_editor.h"
#include "grader/input/record.h"

namespace grader::input {
namespace {

std::optional<Record> read_if_valid(const Description& description, const std::string& input) {
  try {
    return read_record(description, input, "");
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

int64_t gain(const Description& description, const Record& before, const Record& after) {
  return count_values(description.fields, after) - count_values(description.fields, before);
}

class DescribedMutator : public Mutator {
 public:
  explicit DescribedMutator(std::vector<const Description*> descriptions)
      : descriptions_(std::move(descriptions)) {}

  std::string vary(const std::string& input, Random& random) const override {
    return edited(input, {&RecordEditor::vary, 2}, random);
  }
  std::string shrink(const std::string& input, Random& random) const override {
    return edited(input, {.edit = &RecordEditor::shrink, .direction = -1}, random);
  }
  std::string grow(const std::string& input, Random& random) const override {
    return edited(input, {.edit = &RecordEditor::grow, .direction = 1}, random);
  }
  std::string mutate(const std::string& input, const std::string& other, const Hints& hints,
                     Random& random) const override {
    // Reading the other input costs as much as the edit.
    return edited(input, {&RecordEditor::mutate, 4, random.chance(0.3) ? &other : nullptr, &hints},
                  random);
  }

 private:
  struct Plan {
    Cut (RecordEditor::*edit)();
    int most_edits = 1;
    const std::string* other = nullptr;
    const Hints* hints = nullptr;
    // 1 if no values may be lost, and -1 if none may be gained. Refitting can do either.
    int direction = 0;
  };

  std::string edited(const std::string& input, const Plan& plan, Random& random) const {
    for (const Description* description : descriptions_) {
      if (const auto record = read_if_valid(*description, input))
        return edited_within(*description, *record, input, plan, random);
    }
    return input;
  }

  static std::string edited_within(const Description& description, const Record& original,
                                   const std::string& input, const Plan& plan, Random& random) {
    static const Hints none;
    Record other;
    if (plan.other != nullptr) other = read_if_valid(description, *plan.other).value_or(Record());
    const int attempts = input.size() > 20'000 ? 4 : 16;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      // Where rules are tight, a single edit is likelier to keep them.
      int edits = 1;
      while (attempt < attempts / 4 && edits < plan.most_edits && random.chance(0.5)) ++edits;
      Record record = original;
      try {
        while (edits-- > 0) {
          RecordEditor editor(description.fields, record, other,
                              plan.hints == nullptr ? none : *plan.hints, random);
          refit(description, record, (editor.*plan.edit)(), random);
        }
        if (plan.direction != 0 && plan.direction * gain(description, original, record) < 0)
          continue;
        auto text = write_if_valid(description, record);
        if (text && *text != input) return std::move(*text);
      } catch (const DeadEnd&) {
        // Another edit may fit.
      } catch (const UsageError&) {
        // The edit took an expression beyond what can be worked out.
      }
    }
    return input;
  }

  std::vector<const Description*> descriptions_;
};

}  // namespace

std::unique_ptr<Mutator> described_mutator(std::vector<const Description*> descriptions) {
  return std::make_unique<DescribedMutator>(std::move(descriptions));
}

}  // namespace grader::input
