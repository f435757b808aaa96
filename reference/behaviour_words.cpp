#include <map>

#include "reference/behaviour.h"

namespace grader::marble {
namespace {

Phrase explain_measure(const FeatureBound& bound) {
  // {0} is "at least N" or "at most N".
  static const std::map<size_t, Phrase> kAboutEitherBound{
      {kRows, phrase("all have {0} rows")},
      {kColumns, phrase("all have {0} columns")},
      {kRedRow, phrase("in all, red's row (from 0) is {0}")},
      {kRedColumn, phrase("in all, red's column (from 0) is {0}")},
      {kBlueRow, phrase("in all, blue's row (from 0) is {0}")},
      {kBlueColumn, phrase("in all, blue's column (from 0) is {0}")},
      {kHoleRow, phrase("in all, the hole's row (from 0) is {0}")},
      {kHoleColumn, phrase("in all, the hole's column (from 0) is {0}")}};
  static const std::map<size_t, Phrase> kAboutLowerBound{
      {kFewestTilts, phrase("all need {0} tilts")},
      {kStatesSeen, phrase("in all, a search meets {0} positions")},
      {kWidestLevel, phrase("in all, {0} positions lie at one depth")},
      {kShortestWays, phrase("all have {0} shortest ways")},
      {kRedRollAcross, phrase("in all, red rolls {0} cells sideways")},
      {kRedRollUpright, phrase("in all, red rolls {0} cells up or down")},
      {kBlueRollAcross, phrase("in all, blue rolls {0} cells sideways")},
      {kBlueRollUpright, phrase("in all, blue rolls {0} cells up or down")}};

  const int value = bound.value;
  if (bound.feature == kWidthOverHeight) {
    if (bound.at_least && value > kLongestSide) return phrase("all are wider than tall");
    if (!bound.at_least && value < kLongestSide) return phrase("all are taller than wide");
  }
  if (bound.feature == kFewestTilts && !bound.at_least && value == 0) {
    return phrase("none has a way out");
  }
  if (bound.feature == kRedReturns && bound.at_least) {
    return phrase("in all, red stops on some cell twice");
  }
  const auto& patterns = kAboutEitherBound.contains(bound.feature) || !bound.at_least
                             ? kAboutEitherBound
                             : kAboutLowerBound;
  const auto pattern = patterns.find(bound.feature);
  if (pattern == patterns.end() || (bound.at_least && value <= 1)) return {};
  const Phrase amount = bound.at_least ? phrase("at least {}", value) : phrase("at most {}", value);
  return phrase(fmt::runtime(pattern->second.english), amount);
}

Phrase explain_event(Event event, int direction) {
  // {0} is "a tilt" or, say, "a tilt left".
  static const std::array<Phrase, kEventCount> kPatterns{{
      phrase("all need {0}"),
      phrase("all must begin with {0}"),
      phrase("all are won by {0}"),
      phrase("all need {0} in which blue stops red"),
      phrase("all need {0} in which red stops blue"),
      phrase("all need {0} that moves only red"),
      phrase("all need {0} that moves only blue"),
      phrase("all need {0} while the marbles touch"),
      phrase("all need {0} with a roll of 7 cells"),
      phrase("all allow {0} that drops blue alone"),
      phrase("all allow {0} in which blue follows red in"),
      phrase("all allow {0} in which red follows blue in"),
  }};
  if (direction == kAnyDirection && event <= kWinningTilt) return {};
  const Phrase tilt = direction == kAnyDirection
                          ? phrase("a tilt")
                          : phrase("a tilt {}", direction_name(kDirections[direction]));
  return phrase(fmt::runtime(kPatterns[event].english), tilt);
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
