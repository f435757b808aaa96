#include <map>

#include "reference/behaviour.h"

namespace grader::marble {
namespace {

Phrase explain_measure(const FeatureBound& bound) {
  // {0} is "at least N" or "at most N".
  static const std::map<size_t, Phrase> kAboutEitherBound{
      {kRows, {"all have {0} rows", "모두 행이 {0}입니다"}},
      {kColumns, {"all have {0} columns", "모두 열이 {0}입니다"}},
      {kRedRow, {"in all, red's row (from 0) is {0}", "모두 빨간 구슬의 행(0부터)이 {0}입니다"}},
      {kRedColumn,
       {"in all, red's column (from 0) is {0}", "모두 빨간 구슬의 열(0부터)이 {0}입니다"}},
      {kBlueRow, {"in all, blue's row (from 0) is {0}", "모두 파란 구슬의 행(0부터)이 {0}입니다"}},
      {kBlueColumn,
       {"in all, blue's column (from 0) is {0}", "모두 파란 구슬의 열(0부터)이 {0}입니다"}},
      {kHoleRow, {"in all, the hole's row (from 0) is {0}", "모두 구멍의 행(0부터)이 {0}입니다"}},
      {kHoleColumn,
       {"in all, the hole's column (from 0) is {0}", "모두 구멍의 열(0부터)이 {0}입니다"}}};
  static const std::map<size_t, Phrase> kAboutLowerBound{
      {kFewestTilts, {"all need {0} tilts", "모두 필요한 기울이기 횟수가 {0}입니다"}},
      {kStatesSeen, {"in all, a search meets {0} positions", "모두 탐색하는 상태 수가 {0}입니다"}},
      {kWidestLevel,
       {"in all, {0} positions lie at one depth", "모두 같은 깊이의 상태 수가 {0}입니다"}},
      {kShortestWays, {"all have {0} shortest ways", "모두 최단 경로의 수가 {0}입니다"}},
      {kRedRollAcross,
       {"in all, red rolls {0} cells sideways",
        "모두 빨간 구슬이 가로로 구르는 칸 수가 {0}입니다"}},
      {kRedRollUpright,
       {"in all, red rolls {0} cells up or down",
        "모두 빨간 구슬이 세로로 구르는 칸 수가 {0}입니다"}},
      {kBlueRollAcross,
       {"in all, blue rolls {0} cells sideways",
        "모두 파란 구슬이 가로로 구르는 칸 수가 {0}입니다"}},
      {kBlueRollUpright,
       {"in all, blue rolls {0} cells up or down",
        "모두 파란 구슬이 세로로 구르는 칸 수가 {0}입니다"}}};

  const int value = bound.value;
  if (bound.feature == kWidthOverHeight) {
    if (bound.at_least && value > kLongestSide)
      return {"all are wider than tall", "모두 가로가 세로보다 깁니다"};
    if (!bound.at_least && value < kLongestSide)
      return {"all are taller than wide", "모두 세로가 가로보다 깁니다"};
  }
  if (bound.feature == kFewestTilts && !bound.at_least && value == 0) {
    return {"none has a way out", "모두 빼낼 방법이 없습니다"};
  }
  if (bound.feature == kRedReturns && bound.at_least) {
    return {"in all, red stops on some cell twice", "모두 빨간 구슬이 같은 칸에 두 번 멈춥니다"};
  }
  const auto& patterns = kAboutEitherBound.contains(bound.feature) || !bound.at_least
                             ? kAboutEitherBound
                             : kAboutLowerBound;
  const auto pattern = patterns.find(bound.feature);
  if (pattern == patterns.end() || (bound.at_least && value <= 1)) return {};
  const Phrase amount = bound.at_least ? phrase("at least {}", "{} 이상", value)
                                       : phrase("at most {}", "{} 이하", value);
  return phrase(pattern->second.english, pattern->second.korean, amount);
}

Phrase explain_event(Event event, int direction) {
  // {0} is "a tilt" or, say, "a tilt left".
  static const std::array<Phrase, kEventCount> kPatterns{{
      {"all need {0}", "모두 {0}가 필요합니다"},
      {"all must begin with {0}", "모두 {0}로 시작해야 합니다"},
      {"all are won by {0}", "모두 {0}로 끝납니다"},
      {"all need {0} in which blue stops red",
       "모두 파란 구슬이 빨간 구슬을 막는 {0}가 필요합니다"},
      {"all need {0} in which red stops blue",
       "모두 빨간 구슬이 파란 구슬을 막는 {0}가 필요합니다"},
      {"all need {0} that moves only red", "모두 빨간 구슬만 움직이는 {0}가 필요합니다"},
      {"all need {0} that moves only blue", "모두 파란 구슬만 움직이는 {0}가 필요합니다"},
      {"all need {0} while the marbles touch", "모두 두 구슬이 붙어 있을 때의 {0}가 필요합니다"},
      {"all need {0} with a roll of 7 cells", "모두 7칸을 구르는 {0}가 필요합니다"},
      {"all allow {0} that drops blue alone", "모두 파란 구슬만 빠지는 {0}가 가능합니다"},
      {"all allow {0} in which blue follows red in",
       "모두 빨간 구슬에 이어 파란 구슬도 빠지는 {0}가 가능합니다"},
      {"all allow {0} in which red follows blue in",
       "모두 파란 구슬에 이어 빨간 구슬도 빠지는 {0}가 가능합니다"},
  }};
  if (direction == kAnyDirection && event <= kWinningTilt) return {};
  const Phrase tilt = direction == kAnyDirection ? Phrase{"a tilt", "기울이기"}
                                                 : phrase("a tilt {}", "{} 방향 기울이기",
                                                          direction_name(kDirections[direction]));
  return phrase(kPatterns[event].english, kPatterns[event].korean, tilt);
}

}  // namespace

Phrase explain_bound(const FeatureBound& bound) {
  if (bound.feature < kMeasureCount) return explain_measure(bound);
  if (!bound.at_least || bound.value == 0) return {};
  const int offset = static_cast<int>(bound.feature) - kMeasureCount;
  return explain_event(static_cast<Event>(offset / (kAnyDirection + 1)),
                       offset % (kAnyDirection + 1));
}

}  // namespace grader::marble
