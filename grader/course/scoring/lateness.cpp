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

constexpr Minutes kAnyTime = INT32_MAX;

// The least and the most that the work can be late by. Negative for early work.
std::pair<Minutes, Minutes> minutes_late(const LateRule& rule, const Timing& timing,
                                         const Extension& extension) {
  std::pair<Minutes, Minutes> late{0, kAnyTime};
  if (timing.stated) {
    Minutes by = *timing.stated - extension.span;
    if (extension.until && !rule.deadline) return {std::min<Minutes>(by, 0), by};
    if (extension.until) by = std::min(by, *rule.deadline + *timing.stated - *extension.until);
    return {by, by};
  }
  if (rule.deadline && timing.handed_in) {
    const Minutes due = timing.due.value_or(*rule.deadline);
    const Minutes other = timing.due_is_override && due > *rule.deadline ? due : *rule.deadline;
    late = {*timing.handed_in - std::max(due, other), *timing.handed_in - std::min(due, other)};
    if (timing.has_unread_deadline) late.first = std::min<Minutes>(late.first, 0);
  } else if (timing.late_by && (!rule.deadline || timing.late_by == 0)) {
    late = {*timing.late_by, *timing.late_by};
  } else if (timing.marked_late) {
    late.first = 1;
  }
  const std::optional<Minutes> until = std::max(extension.until, timing.own_deadline);
  for (Minutes* bound : {&late.first, &late.second}) {
    *bound -= extension.span;
    if (until && timing.handed_in) *bound = std::min(*bound, *timing.handed_in - *until);
  }
  if (extension.until && !timing.handed_in) late.first = std::min<Minutes>(late.first, 0);
  return late;
}

double percent_for(const LateRule& rule, Minutes late) {
  if (late <= rule.grace) return 0;
  if (rule.cutoff && late > *rule.cutoff) return 100;
  const Minutes steps = rule.per == 0 ? 1 : (late + rule.per - 1) / rule.per;
  return std::min(rule.penalty * static_cast<double>(steps), rule.most);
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
  const auto [least, most] = minutes_late(rule, timing, extension);
  Lateness late{percent_for(rule, least), percent_for(rule, most)};
  if (least <= rule.grace) return late;
  Phrase text = least == most ? phrase("Late by {0}: {1:g}% off.", span_phrase(least), late.percent)
                              : phrase("Marked as late: {}% off.", late.percent);
  if (timing.handed_in) text = phrase("Handed in {0}. {1}", clock_text(*timing.handed_in), text);
  late.remarks = {{"late-penalty", text}};
  return late;
}

}  // namespace grader::course
