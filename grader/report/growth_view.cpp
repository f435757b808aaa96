#include "grader/report/growth_view.h"

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/base/text.h"
#include "grader/report/page.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

using explain::Growth;

std::string power_of(const Growth::Factor& factor) {
  static const std::map<double, std::string> kForms{{0.5, "√@"}, {1, "@"},  {1.5, "@√@"},
                                                    {2, "@²"},   {3, "@³"}, {4, "@⁴"}};
  const auto form = kForms.find(factor.exponent);
  if (form == kForms.end()) return fmt::format("{}^{:g}", factor.variable, factor.exponent);
  return with_replaced(form->second, "@", factor.variable);
}

// To two figures at most, as it is an estimate.
Phrase rough_duration(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  if (seconds < 10) return phrase("about {:.1f} s", seconds);
  if (seconds < 2 * kMinute) return phrase("about {} s", std::lround(seconds / 5) * 5);
  if (seconds < 2 * kHour) return phrase("about {} minutes", std::lround(seconds / kMinute));
  if (seconds < 2 * kDay) return phrase("about {} hours", std::lround(seconds / kHour));
  return seconds < 700 * kDay ? phrase("days") : phrase("years");
}

Phrase law_of(const Growth& growth) {
  if (growth.kind == Growth::Kind::kEndlessLoop) {
    return phrase(
        "It does not end on so small an input, and the time does not grow by degrees. "
        "That suggests an endless loop.");
  }
  if (growth.kind == Growth::Kind::kInputOutput)
    return phrase("Most of the time goes to reading or printing, and not to the algorithm.");
  if (growth.ratio) {
    return phrase("Time grows exponentially: each 1 added to {0} multiplies it by about {1:g}.",
                  growth.variable, *growth.ratio);
  }
  std::vector<std::string> powers(growth.factors.size());
  std::ranges::transform(growth.factors, powers.begin(), power_of);
  return powers.empty() ? Phrase() : phrase("Time grows as {}.", join(powers, " × "));
}

}  // namespace

Phrase growth_words(const Growth& growth, bool names_lines) {
  std::vector<Phrase> sentences{law_of(growth)};
  if (growth.seconds_at_limit) {
    sentences.push_back(phrase("At {0} it would take {1}.", growth.limit,
                               rough_duration(*growth.seconds_at_limit)));
  }
  if (names_lines && !growth.lines.empty()) {
    const long percent = std::lround(100 * growth.share);
    const std::string lines = line_ranges(growth.lines);
    sentences.push_back(growth.lines.size() == 1
                            ? phrase("{0}% of the time is on line {1}.", percent, lines)
                            : phrase("{0}% of the time is on lines {1}.", percent, lines));
  }
  std::erase_if(sentences, [](const Phrase& sentence) { return sentence.empty(); });
  return joined_phrases(sentences, " ");
}

std::string growth_as_html(const Growth& growth, double time_limit, Locale locale) {
  // Of the axes in growth.html.
  constexpr double kWidth = 300;
  constexpr double kHeight = 130;
  const int64_t widest = std::max<int64_t>(growth.points.back().value, 1);
  const double slowest = std::ranges::max(growth.points, {}, &Growth::Point::seconds).seconds;
  const bool shows_limit = time_limit <= 4 * slowest;
  const double top = std::max({slowest, shows_limit ? time_limit : 0, 0.001});
  const auto height_of = [&](double seconds) { return std::lround(kHeight * (1 - seconds / top)); };
  nlohmann::json data{{"title", phrase("Time against {}", growth.variable).in(locale)},
                      {"variable", growth.variable},
                      {"widest", with_commas(widest)},
                      {"top", duration_text(top)}};
  if (shows_limit)
    data["limit"] = {{"y", height_of(time_limit)}, {"name", phrase("time limit").in(locale)}};
  for (const Growth::Point& point : growth.points) {
    data["points"].push_back({{"x", std::lround(kWidth * point.value / widest)},
                              {"y", height_of(point.seconds)},
                              {"value", with_commas(point.value)},
                              {"time", duration_text(point.seconds)}});
  }
  return render_template("growth.html", data);
}

}  // namespace grader::report
