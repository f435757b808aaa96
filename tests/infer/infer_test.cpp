#include "grader/infer/infer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "grader/input/generate.h"
#include "grader/input/record.h"

namespace grader::infer {
namespace {

using input::Description;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

Description parsed(const std::string& yaml) {
  return Description::parse(Yaml::parse(yaml, "input.yaml"));
}

bool allows(const std::string& yaml, const std::string& input) {
  const Description description = parsed(yaml);
  try {
    read_record(description, input, "input");
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

struct Stages {
  std::string within_samples;
  std::string beyond_samples;
};

std::vector<Stages> infer_descriptions(const Texts& samples) {
  std::vector<Stages> found;
  for (const Hypothesis& hypothesis : hypotheses_from({samples})) {
    found.push_back({hypothesis.tightest.text,
                     hypothesis.describe(beyond_samples, {}).value_or(hypothesis.tightest).text});
  }
  return found;
}

// In these texts a bar ends a line.
std::string unbarred(const std::string& text) { return with_replaced(text, "|", "\n") + "\n"; }

struct Example {
  std::string name;
  Texts samples;
  // Other inputs that both stages allow, that only the second does, and that neither does.
  Texts within;
  Texts beyond;
  Texts neither;
};

const std::vector<Example> kExamples = {
    {"Array", {"5|7 30 12 7 9"}, {"5|30 30 8 7 7"}, {"1|9", "5|1 99 7 7 7"}, {"5|7 8 9", "1|0"}},
    {"AtMostN", {"4|4 1 1 2", "7|7 6 1 3 2 3 3"}, {"5|5 5 1 1 2"}, {"2|2 2"}, {"4|5 1 1 2"}},
    {"Sorted", {"5|2 9 9 14 31"}, {"5|3 3 3 4 30"}, {"2|1 50"}, {"5|9 2 9 14 31"}},
    {"Distinct", {"4|20 9 14 31"}, {"4|9 10 31 11"}, {"2|50 1"}, {"4|9 9 14 31"}},
    {"Permutation", {"4|2 4 1 3"}, {"4|4 3 2 1"}, {"2|2 1"}, {"4|1 1 2 3"}},
    {"Parity", {"3", "11", "7"}, {"5", "9"}, {"1", "13"}, {"4"}},
    {"Divisor", {"4|50 10 50 35"}, {"4|15 15 20 45"}, {"1|5"}, {"4|50 10 50 36"}},
    {"Parents", {"6|1 1 3 2 3"}, {"6|1 2 3 4 5"}, {"2|1"}, {"6|1 3 2 2 3"}},
    {"Tree", {"5|1 2|3 1|3 4|5 3"}, {"5|1 2|2 3|4 3|4 5"}, {"2|2 1"}, {"5|1 2|2 3|3 1|4 5"}},
    {"Graph",
     {"4 5|1 2 7|1 3 20|2 3 7|2 4 9|3 4 12"},
     {"4 5|1 4 8|1 3 8|2 3 8|2 4 8|1 2 8"},
     {"2 1|1 2 1"},
     {"4 3|1 2 7|1 3 7|2 3 7", "2 1|2 1 7", "3 3|1 2 7|1 2 7|2 3 7"}},
    {"Ranges",
     {"6 4|9 15 9 30 8 8|1 6|2 2|2 5|1 2"},
     {"6 4|9 9 9 9 9 9|2 6|1 2|1 4|2 3"},
     {"2 1|9 9|2 2"},
     {"2 1|9 9|2 1", "2 1|9 9|1 3"}},
    {"Maze",
     {"4 5|#####|#S..#|#.#T#|#####"},
     {"4 5|#####|#.T.#|#S..#|#####"},
     {"3 4|####|#ST#|####"},
     {"4 5|#####|#SS.#|#.#T#|#####", "4 5|##.##|#S..#|#.#T#|#####"}},
    {"Distances",
     {"4|0 5 9 5|5 0 7 8|9 7 0 6|5 8 6 0"},
     {"4|0 6 6 6|6 0 6 6|6 6 0 6|6 6 6 0"},
     {"2|0 5|5 0"},
     {"2|0 5|6 0", "2|5 5|5 5"}},
    {"String", {"6|abbaba"}, {"6|bbbbba"}, {"2|ab"}, {"6|abb", "2|ac"}},
    {"Digits", {"2 4|0110|1011"}, {"2 4|1100|1111"}, {"1 1|0"}, {"2 4|0120|1011"}},
    {"Tests", {"2|3|8 15 8|4|9 9 20 11"}, {"2|4|8 9 8 9|4|20 9 20 11"}, {"1|1|9"}, {"2|3|8 15 8"}},
    {"EndOfInput", {"7 20|9 8|7 20|12 12|30 9"}, {"9 9|9 9|8 20|30 8|7 8"}, {"5 5"}, {"5"}},
    {"Terminator",
     {"7 20|9 9|10 8|7 20|0 0"},
     {"8 9|9 9|7 8|7 8|0 0"},
     {"5 5|0 0"},
     {"8 9|9 9|7 8"}},
    {"ArrayTerminator",
     {"7 9 7 0|12 8 8 9 7 0|-1"},
     {"8 8 9 8 0|9 9 7 0|-1"},
     {"3 0|-1"},
     {"8 8 9|-1"}},
    {"Queries",
     {"9 5|add 3 70|ask 9|add 2 20|ask 2|add 3 51"},
     {"9 5|ask 2|ask 2|ask 3|ask 9|add 2 33"},
     {"2 1|ask 1"},
     {"9 1|ask 3 70", "9 1|pop 3", "2 1|ask 3"}},
    {"Text", {"3|to be or not|yes|that is it"}, {"3|not so|a to be|best"}, {"1|z"}, {"1|No"}},
    {"Big",
     {"123456789012345678901234567890", "77"},
     {"99999999999999999999999"},
     {"3"},
     {"0", "1e30"}},
    {"Times", {"3|07:30|12:05|12:05"}, {"3|09:17|10:10|10:10"}, {"1|08:20"}, {"1|0820", "1|08-20"}},
    {"RisingRows",
     {"4|10 7|13 30|21 7|40 12"},
     {"4|11 9|12 9|30 9|31 8"},
     {"1|5 6"},
     {"2|11 9|11 8", "2|12 9|11 8"}},
    {"Total", {"4 20|5 9 1 5", "3 9|2 2 5"}, {"4 20|2 2 8 8"}, {"2 9|4 5"}, {"4 20|2 2 8 7"}},
    {"Primes", {"2", "13", "29", "5"}, {"7"}, {"97"}, {"9"}},
    {"PlacesInString",
     {"abcab|2|5|2", "cabbacc|2|7|1"},
     {"aaaaaa|2|6|3"},
     {"a|1|1"},
     {"aaaaa|2|6|1"}},
    {"Intervals",
     {"2|5 2|1 2|4 5|5 3|1 2|2 3|4 5"},
     {"2|5 2|1 3|4 5|5 2|1 2|2 4"},
     {"1|3 1|1 2"},
     {"1|3 2|1 2"}},
    {"Squares", {"h1|a8", "b2|c3"}, {"b1|a5"}, {}, {"1b|a5"}},
    {"OneTest", {"1|40 7"}, {"1|40 7"}, {"2|9 3|8 3"}, {"2|9 3"}},
    {"Decimals", {"3|0.50 2.25 0.50"}, {"3|1.01 0.75 2.00"}, {"1|9.99"}, {"1|0.125"}},
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.name; }

class Inference : public testing::TestWithParam<Example> {};

TEST_P(Inference, KeepsWhatTheSamplesObey) {
  const Example& example = GetParam();
  Texts samples;
  for (const std::string& sample : example.samples) samples.push_back(unbarred(sample));
  const std::vector<Stages> found = infer_descriptions(samples);
  ASSERT_THAT(found.size(), testing::AllOf(testing::Ge(1), testing::Le(5)));
  for (const Stages& inferred : found) {
    for (const std::string& sample : samples) {
      EXPECT_TRUE(allows(inferred.within_samples, sample)) << inferred.within_samples;
      EXPECT_TRUE(allows(inferred.beyond_samples, sample)) << inferred.beyond_samples;
    }
  }
  const auto& [within, beyond] = found[0];
  SCOPED_TRACE(within + beyond);
  EXPECT_THAT(within, HasSubstr("# guess: "));
  const auto expect = [&](const Texts& inputs, bool in_first, bool in_second) {
    for (const std::string& input : inputs) {
      EXPECT_EQ(allows(found[0].within_samples, unbarred(input)), in_first) << input;
      EXPECT_EQ(allows(found[0].beyond_samples, unbarred(input)), in_second) << input;
    }
  };
  expect(example.within, true, true);
  expect(example.beyond, false, true);
  expect(example.neither, false, false);
}

TEST_P(Inference, AnyOneRuleCanBeLeftOut) {
  Texts samples;
  for (const std::string& sample : GetParam().samples) samples.push_back(unbarred(sample));
  const Hypothesis hypothesis = hypotheses_from({samples}).at(0);
  for (const Rule& left_out : hypothesis.tightest.rules) {
    EXPECT_GT(left_out.support, 0) << left_out.subject;
    // A wider extent can leave another rule with no room.
    if (tier_of(left_out.kind) == Tier::kExtents) continue;
    const auto looser = hypothesis.describe([&](const Rule& rule) { return rule != left_out; }, {});
    EXPECT_TRUE(looser.has_value()) << left_out.subject << ", kind " << left_out.kind;
  }
}

INSTANTIATE_TEST_SUITE_P(Examples, Inference, testing::ValuesIn(kExamples),
                         [](const auto& test) { return test.param.name; });

TEST(Rules, HaveTheirSubjectSourceAndSupport) {
  const Hypothesis hypothesis = hypotheses_from({{"5\n2 9 9 14 31\n", "2\n8 40\n"}}).at(0);
  EXPECT_EQ(hypothesis.tightest.rules,
            (std::vector<Rule>{{Rule::kRange, {"2", "5"}, 2, "n", Source::kSamples},
                               {Rule::kRange, {"2", "40"}, 7, "a", Source::kSamples},
                               {Rule::kSorted, {}, 4, "a", Source::kSamples}}));
}

TEST(Rules, AreChosenOneByOne) {
  const Hypothesis hypothesis = hypotheses_from({{"5\n2 9 9 14 31\n", "2\n8 40\n"}}).at(0);
  const auto well_supported =
      hypothesis.describe([](const Rule& rule) { return rule.support > 4; }, {});
  EXPECT_THAT(well_supported.value().text,
              testing::EndsWith("  - n: 1..10  # guess: wider than in the samples\n"
                                "  - a: {array: n, of: 2..40}  # guess: the samples' range\n"));
}

TEST(Rules, AShapeGoesWithItsRule) {
  const Hypothesis hypothesis = hypotheses_from({{"4\n2 4 1 3\n"}}).at(0);
  const auto plain = hypothesis.describe(
      [](const Rule& rule) {
        return rule.kind != Rule::kPermutation && rule.kind != Rule::kDistinct;
      },
      {});
  EXPECT_FALSE(allows(hypothesis.tightest.text, "4\n1 1 2 3\n"));
  EXPECT_TRUE(allows(plain.value().text, "4\n1 1 2 3\n"));
}

TEST(InferDescriptions, IgnoresStraySpace) {
  EXPECT_EQ(infer_descriptions({"\xEF\xBB\xBF"
                                "3 \r\n\r\n8  15 8 \r\n"})
                .at(0)
                .within_samples,
            infer_descriptions({"3\n8 15 8"}).at(0).within_samples);
}

// Whatever is returned has been read back, so this looks for crashes as much as for refusals.
TEST(InferDescriptions, AcceptsAnySamplesItDescribes) {
  const Texts words = {"0",
                       "1",
                       "2",
                       "3",
                       "-1",
                       "007",
                       "1.5",
                       "a",
                       "#",
                       "it's",
                       "3:4",
                       "é",
                       "9223372036854775807",
                       "-9223372036854775808"};
  Random random(1);
  int described = 0;
  for (int round = 0; round < 60; ++round) {
    Texts samples(random.between(1, 3));
    const int64_t kinds = random.between(3, std::ssize(words) - 1);
    for (std::string& sample : samples) {
      for (int64_t left = random.between(1, 10); left > 0; --left)
        sample += words[random.between(0, kinds)] + (random.chance(0.5) ? " " : "\n");
    }
    const std::vector<Stages> found = infer_descriptions(samples);
    described += found.empty() ? 0 : 1;
    for (const Stages& inferred : found) {
      for (const std::string& sample : samples)
        EXPECT_TRUE(allows(inferred.within_samples, sample) &&
                    allows(inferred.beyond_samples, sample));
    }
  }
  EXPECT_GE(described, 40);
}

TEST(InferDescriptions, FindsNothingInNothing) {
  EXPECT_TRUE(infer_descriptions({}).empty());
  EXPECT_TRUE(infer_descriptions({"", " \n"}).empty());
}

}  // namespace
}  // namespace grader::infer
