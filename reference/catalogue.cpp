#include "reference/catalogue.h"

#include "grader/base/text.h"
#include "reference/flawed_output.h"
#include "reference/mistake_forms.h"
#include "reference/mistake_words.h"

namespace grader::marble {
namespace {

std::string with_digit_for_hole(std::string input) {
  input[input.find('O')] = '0';
  return input;
}

std::string with_swapped_size(const std::string& input) {
  const Board board = from_input(input);
  return fmt::format("{} {}{}", board.columns, board.rows, input.substr(input.find('\n')));
}

std::string with_rows_joined(const std::string& input, std::string_view after_size) {
  return fmt::format("{}{}{}\n", input.substr(0, input.find('\n')), after_size,
                     join(draw(from_input(input)), ""));
}

class Catalogue : public MistakeCatalogue {
 public:
  explicit Catalogue(const Variant& variant)
      : right_(right_program(variant)), forms_(mistake_forms(variant)) {
    for (const Form& form : forms_) add_model({&form});
    for (auto first = forms_.begin(); first != forms_.end(); ++first) {
      for (auto second = first + 1; second != forms_.end(); ++second) {
        if (can_pair(*first, *second)) add_model({&*first, &*second});
      }
    }
  }

  size_t model_count() const override { return models_.size(); }
  const Mistakes& mistakes_of(size_t model) const override { return models_[model].mistakes; }

  std::string imitate(size_t model, const std::string& input) const override {
    return flawed_output(models_[model].flaws, from_input(input));
  }

  bool predicts(size_t model, const std::string& input, std::string_view output) const override {
    return could_print(models_[model].flaws, from_input(input), output);
  }

  // A mistake is to blame if the output could not come about without it. If either one is enough,
  // both are.
  Mistakes blame(size_t model, const std::string& input, std::string_view output) const override {
    const std::vector<const Form*>& forms = models_[model].forms;
    Mistakes needed;
    for (size_t i = 0; forms.size() == 2 && i < 2; ++i) {
      Flaws other_alone = right_;
      forms[1 - i]->apply(other_alone);
      if (!could_print(other_alone, from_input(input), output)) needed.push_back(forms[i]->mistake);
    }
    return needed.empty() ? models_[model].mistakes : needed;
  }

  std::vector<Misreading> misreadings() const override {
    const Mistake* newlines = &mistake_named("newlines-as-cells");
    return {{&mistake_named("digit-zero-hole"), with_digit_for_hole},
            {&mistake_named("swapped-dimensions"), with_swapped_size},
            {newlines, [](const std::string& input) { return with_rows_joined(input, ""); }},
            {newlines, [](const std::string& input) { return with_rows_joined(input, "\n"); }}};
  }

 private:
  struct Model {
    std::vector<const Form*> forms;
    Mistakes mistakes;
    Flaws flaws;
  };

  void add_model(std::vector<const Form*> forms) {
    Model model{.forms = std::move(forms), .flaws = right_};
    for (const Form* form : model.forms) {
      form->apply(model.flaws);
      model.mistakes.push_back(form->mistake);
    }
    models_.push_back(std::move(model));
  }

  const Flaws right_;
  const std::vector<Form> forms_;
  std::vector<Model> models_;
};

}  // namespace

std::unique_ptr<MistakeCatalogue> make_catalogue(const Variant& variant) {
  return std::make_unique<Catalogue>(variant);
}

}  // namespace grader::marble
