#include "grader/course/scoring/lateness.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::course {
namespace {

// "day" means "1 day".
Minutes span_in(const Yaml& value) {
  for (const std::string& text : {value.text(), "1 " + value.text()}) {
    if (const auto span = parse_span(text)) return *span;
  }
  value.fail(
      fmt::format("expected a time such as 15 min, 12 hours or 1 day, not '{}'", value.text()));
}

// Negative for early work. Nothing if the platform does not tell.
std::optional<Minutes> minutes_late(const LateRule& rule, const Timing& timing,
                                    const Extension& extension) {
  std::optional<Minutes> late = timing.late_by;
  if (rule.deadline && timing.handed_in) {
    late = *timing.handed_in - *rule.deadline;
  } else if (rule.deadline && late != 0) {
    return std::nullopt;
  }
  if (!late) return std::nullopt;
  *late -= extension.span;
  if (const std::optional<Minutes> until = std::max(extension.until, timing.own_deadline)) {
    if (timing.handed_in) return std::min(*late, *timing.handed_in - *until);
    if (extension.until && *late > 0) return std::nullopt;
  }
  return late;
}

}  // namespace

double percentage_in(const Yaml& value) {
  const std::string_view text = value.text();
  const auto percent =
      text.ends_with('%') ? parse_number(trim(text.substr(0, text.size() - 1))) : std::nullopt;
  if (!percent || *percent < 0 || *percent > 100) {
    value.fail(fmt::format("expected a percentage from 0% to 100%, with its sign, not '{}'", text));
  }
  return *percent;
}

std::optional<LateRule> read_late_rule(const Yaml& assignment) {
  const Yaml* deadline = assignment.find("deadline");
  const Yaml* late = assignment.find("late");
  if (deadline == nullptr && late == nullptr) return std::nullopt;
  LateRule rule;
  if (deadline != nullptr) {
    rule.deadline = parse_clock_time(deadline->text());
    if (!rule.deadline) {
      deadline->fail(fmt::format(
          "expected a time such as 2024-03-01 23:59, not '{}'. Give no time zone: write it as the "
          "platform shows it to you",
          deadline->text()));
    }
  }
  if (late == nullptr) return rule;
  if (late->is_scalar()) {
    rule.penalty = percentage_in(*late);
    return rule;
  }
  late->allow_keys({"penalty", "per", "grace", "most", "cutoff"});
  rule.penalty = percentage_in(late->at("penalty"));
  if (const Yaml* per = late->find("per")) rule.per = span_in(*per);
  if (const Yaml* grace = late->find("grace")) rule.grace = span_in(*grace);
  if (const Yaml* most = late->find("most")) rule.most = percentage_in(*most);
  if (const Yaml* cutoff = late->find("cutoff")) rule.cutoff = span_in(*cutoff);
  return rule;
}

Lateness judge_lateness(const LateRule& rule, const Timing& timing, const Extension& extension) {
  const std::optional<Minutes> late = minutes_late(rule, timing, extension);
  if (!late && timing.marked_late && rule.grace == 0 && !extension.granted()) {
    const double percent = std::min(rule.penalty, rule.most);
    Lateness marked{percent, {{"late-penalty", phrase("Marked as late: {}% off.", percent)}}};
    if (rule.per > 0 || rule.cutoff) {
      marked.remarks.push_back(
          {kLatenessUnmeasured, phrase("The platform does not say how late the work is, so the "
                                       "least penalty was taken.")});
    }
    return marked;
  }
  if (!late) {
    return {0,
            {{kLatenessUnknown, phrase("The platform does not say whether the work was in time, "
                                       "so no late penalty was taken.")}}};
  }
  if (*late <= rule.grace) return {};
  const Minutes steps = rule.per == 0 ? 1 : (*late + rule.per - 1) / rule.per;
  double percent = std::min(rule.penalty * static_cast<double>(steps), rule.most);
  if (rule.cutoff && *late > *rule.cutoff) percent = 100;
  Phrase text = phrase("Late by {0}: {1:g}% off.", span_phrase(*late), percent);
  if (timing.handed_in) text = phrase("Handed in {0}. {1}", clock_text(*timing.handed_in), text);
  return {percent, {{"late-penalty", text}}};
}

}  // namespace grader::course
