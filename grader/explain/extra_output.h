#pragma once

#include <optional>
#include <set>

#include "grader/explain/evidence.h"

namespace grader::explain {

// Output around the answer, such as debugging prints and prompts, and the way to leave it out.
class ExtraOutput {
 public:
  // The way that makes the checker accept the most failures, if that is enough of them and
  // what it leaves out does not look like more of the answer.
  static std::optional<ExtraOutput> find(const CauseEvidence& evidence);

  // Whether a known mistake with this id is such output.
  static bool is_named(std::string_view id);

  // Nothing if there is nothing to leave out.
  std::optional<std::string> left_out_of(const WrongAnswer& failure) const;

  // Whether this or any other way of leaving output out makes the checker accept it.
  bool is_all_that_is_wrong(const Problem& problem, const WrongAnswer& failure) const;

  Note cause(const Problem& problem, const WrongAnswer& failure) const;

 private:
  enum class Keep {
    kLastLines,
    kFirstLines,
    kLastTokens,
    kFirstTokens,
    kAfterPrompt,
    kFamiliarLines,
    kFamiliarTokens
  };
  static constexpr int kWays = 7;

  std::optional<std::string> kept(Keep keep, const WrongAnswer& failure) const;
  std::vector<std::string_view> foreign_words(const WrongAnswer& failure) const;

  Keep keep_ = Keep::kLastLines;
  // The tokens of right answers.
  std::set<std::string, std::less<>> vocabulary_;
  size_t cured_ = 0;
  size_t compared_ = 0;
};

// The program as it would be without its extra output. The arguments must outlive it.
class QuietRunner : public judge::Runner {
 public:
  QuietRunner(const Problem& problem, judge::Runner& program, const ExtraOutput& extra)
      : problem_(problem), program_(program), extra_(extra) {}

  judge::Judgement judge(const Case& test) override;
  judge::Judgement screen(const Case& test, double time_share) override {
    return quiet(test, program_.screen(test, time_share));
  }
  judge::Judgement confirm(const Case& test) override {
    return quiet(test, program_.confirm(test));
  }
  std::string locate_crash(const Case& test) override { return program_.locate_crash(test); }
  std::optional<judge::SanitizedRun> inspect(const Case& test, judge::Fill fill) override;
  double time_limit() const override { return program_.time_limit(); }

 private:
  judge::Judgement quiet(const Case& test, judge::Judgement judgement) const;

  const Problem& problem_;
  judge::Runner& program_;
  const ExtraOutput& extra_;
};

}  // namespace grader::explain
