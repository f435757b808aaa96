#include <gtest/gtest.h>

#include "grader/problem/mistakes.h"
#include "tests/reference/boards.h"

namespace grader::marble {
namespace {

size_t model_named(const MistakeCatalogue& catalogue, const std::vector<std::string>& ids) {
  const auto has_id = [](const Mistake* mistake, const std::string& id) {
    return mistake->id == id;
  };
  for (size_t model = 0; model < catalogue.model_count(); ++model) {
    const MistakeCatalogue::Mistakes& mistakes = catalogue.mistakes_of(model);
    if (std::equal(mistakes.begin(), mistakes.end(), ids.begin(), ids.end(), has_id)) return model;
  }
  throw std::runtime_error("no model of " + ids.front());
}

TEST(Catalogue, ModelsPrintWhatSuchProgramsPrint) {
  const auto problem = built_in("13460");
  const MistakeCatalogue& catalogue = *problem->catalogue();
  const std::vector<std::array<const char*, 3>> cases{
      {"red-must-move", "#####/##.##/#OBR#/#####", "-1\n"},
      {"allows-11-tilts", "#######/##BR###/#.....#/#O....#/#######", "11\n"},
      {"both-fall-stops-short", "#######/#..#..#/#.O.RB#/#######", "3\n"},
      {"both-fall-wins", "#####/#RBO#/#####", "1\n"},
      {"fallen-marble-blocks", "#####/#RBO#/#####", "-1\n"},
      {"fallen-marble-blocks", "#####/#BRO#/#####", "1\n"},
      {"zero-for-unsolvable", "#####/#BRO#/#####", "0\n"}};
  for (const auto& [id, rows, output] : cases) {
    EXPECT_EQ(catalogue.imitate(model_named(catalogue, {id}), input_of(rows)), output) << id;
  }
}

TEST(Catalogue, APairBlamesOnlyTheMistakeThatShows) {
  const auto problem = built_in("13459");
  const MistakeCatalogue& catalogue = *problem->catalogue();
  const size_t pair = model_named(catalogue, {"red-must-move", "allows-11-tilts"});
  const auto blamed = catalogue.blame(pair, input_of("#####/##.##/#OBR#/#####"), "0");
  ASSERT_EQ(blamed.size(), 1U);
  EXPECT_EQ(blamed[0]->id, "red-must-move");
}

TEST(Catalogue, TheFixedSuiteCatchesEveryFormAndEveryModelPredictsItself) {
  for (const std::string& id : problem_ids()) {
    const auto problem = built_in(id);
    const MistakeCatalogue& catalogue = *problem->catalogue();
    const std::vector<Case> suite = all_cases(problem->suite(kFixedSuiteSeed));
    for (size_t model = 0; catalogue.mistakes_of(model).size() == 1; ++model) {
      const auto catches = [&](const Case& test) {
        const std::string output = catalogue.imitate(model, test.input);
        EXPECT_TRUE(catalogue.predicts(model, test.input, output)) << test.input;
        return !problem->check(test, "", output).accepted;
      };
      EXPECT_TRUE(std::any_of(suite.begin(), suite.end(), catches))
          << id << " " << catalogue.mistakes_of(model)[0]->id;
    }
  }
}

}  // namespace
}  // namespace grader::marble
