#include "grader/source/profile.h"

#include <fmt/core.h>

#include <set>

#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/source/schema.h"
#include "grader/source/schema_support.h"
#include "grader/source/sites.h"
#include "grader/source/syntax/code.h"

namespace grader::source {
namespace {

// Starts a line of the samplers in assets/. A weight follows, and the lines, innermost first.
constexpr std::string_view kSampleMark = "\036at ";

std::string sampler(const std::string& name) {
  return std::string(resource("grader/source/assets/" + name));
}

// What `opening` gives for a function's name goes first in its body.
std::vector<Replacement> function_openings(const Outline& outline, const auto& opening) {
  const Words words(outline);
  std::vector<Replacement> parts;
  for (const Statement& function : outline.statements()) {
    if (function.kind != Statement::Kind::kFunction || function.children.empty() ||
        !words.is(function.header_end, "{") || !can_be_preceded(outline, function.children[0]))
      continue;
    const size_t place = outline.tokens()[function.header_end].end();
    parts.push_back({place, place, opening(defined_name(words, function))});
  }
  return parts;
}

std::string sampled_natively(const Outline& outline) {
  std::vector<Replacement> parts = function_openings(outline, [](std::string_view name) {
    return fmt::format(
        "long grader_frame __attribute__((cleanup(grader_leave))) = grader_enter({});",
        name == "main" ? 1 : 0);
  });
  const auto mark = [&](size_t statement) {
    return fmt::format("grader_at({});", outline.line_of(statement));
  };
  for (Replacement& part : before_each_statement(outline, mark)) parts.push_back(std::move(part));
  std::ranges::stable_sort(parts, {}, &Replacement::begin);
  return after_headers(applied(outline.text(), parts), outline.dialect(), sampler("sampler.c"));
}

struct Sample {
  double weight = 0;
  std::vector<int> lines;
};

std::vector<Sample> samples_in(std::string_view errors) {
  std::vector<Sample> samples;
  for (const std::string_view line : split_lines(errors)) {
    const size_t start = line.find(kSampleMark);
    if (start == line.npos) continue;
    std::vector<int> numbers;
    for (const std::string_view word : split_tokens(line.substr(start + kSampleMark.size())))
      numbers.push_back(
          static_cast<int>(std::clamp<int64_t>(parse_integer(word).value_or(0), 0, INT32_MAX)));
    if (numbers.size() > 1)
      samples.push_back({1.0 * numbers[0], {numbers.begin() + 1, numbers.end()}});
  }
  return samples;
}

class HotLines {
 public:
  HotLines(const Outline& outline, std::vector<Sample> samples)
      : code_(outline), samples_(std::move(samples)) {
    for (size_t i = 0; i < code_.statements.size(); ++i) {
      if (code_.statements[i].executable) innermost_[outline.line_of(i)] = i;
    }
  }

  Profile profile() const {
    constexpr double kBusy = 0.35;
    constexpr double kBusyWithinALoop = 0.12;
    std::set<int> chosen;
    // The time of a loop may be spread over many lines, so loops are weighed whole.
    for (size_t i = 0; i < code_.statements.size(); ++i) {
      if (code_.statements[i].kind != Statement::Kind::kLoop) continue;
      const auto within = [&, span = span_of(i)](int line) {
        return span.first <= line && line <= span.second;
      };
      if (share_of(within) < kBusy) continue;
      chosen.insert(code_.outline.line_of(i));
      const bool is_short = span_of(i).second - span_of(i).first <= kLongestWholeLoop;
      for (const auto& [line, statement] : innermost_) {
        if (within(line) && (is_short || share_at(line) >= kBusyWithinALoop)) chosen.insert(line);
      }
    }
    // Otherwise it is recursion, or one costly call.
    for (const auto& [line, statement] : innermost_) {
      if (share_at(line) >= kBusy && (is_recursive(statement) || own_share(line) >= kBusy))
        chosen.insert(line);
    }
    return {{chosen.begin(), chosen.end()},
            share_of([&](int line) { return chosen.contains(line); }),
            share_of([&](int line) { return reads_or_prints(line); }, true)};
  }

 private:
  static constexpr int kLongestWholeLoop = 4;

  std::pair<int, int> span_of(size_t statement) const {
    return {code_.outline.line_of(statement),
            code_.tokens[code_.statements[statement].last - 1].line};
  }

  double share_of(const std::function<bool(int)>& counts, bool innermost_only = false) const {
    double all = 0;
    double counted = 0;
    for (const Sample& sample : samples_) {
      all += sample.weight;
      if (innermost_only ? counts(sample.lines[0]) : std::ranges::any_of(sample.lines, counts))
        counted += sample.weight;
    }
    return counted / std::max(all, 1.0);
  }
  double share_at(int line) const {
    return share_of([line](int other) { return other == line; });
  }
  double own_share(int line) const {
    return share_of([line](int other) { return other == line; }, true);
  }

  bool is_recursive(size_t statement) const {
    const size_t function = code_.enclosing(statement, Statement::Kind::kFunction);
    const Statement& own = code_.statements[statement];
    return function != kNone && code_.mentions(defined_name(code_, code_.statements[function]),
                                               own.first, own.header_end);
  }

  bool reads_or_prints(int line) const {
    const auto found = innermost_.find(line);
    if (found == innermost_.end()) return false;
    const Statement& statement = code_.statements[found->second];
    return code_.reads(statement) || code_.prints(statement);
  }

  const Code code_;
  const std::vector<Sample> samples_;
  // By line, the last statement that starts there.
  std::map<int, size_t> innermost_;
};

}  // namespace

SampledSource with_sampling(const Outline& outline) {
  if (outline.dialect() == Dialect::kPython)
    return {sampler("sampler.py"), {{kChoiceFile, outline.text()}}};
  if (outline.dialect() != Dialect::kJava) return {sampled_natively(outline)};
  const auto parts = function_openings(outline, [](std::string_view name) {
    return std::string(name == "main" ? "GraderSampler.begin();" : "");
  });
  return {applied(outline.text(), parts) + "\n" + sampler("GraderSampler.java")};
}

std::optional<Profile> read_profile(const Outline& outline, std::string_view errors) {
  constexpr size_t kFewestSamples = 8;
  std::vector<Sample> samples = samples_in(errors);
  if (samples.size() < kFewestSamples) return std::nullopt;
  Profile profile = HotLines(outline, std::move(samples)).profile();
  return profile.lines.empty() ? std::nullopt : std::optional(std::move(profile));
}

}  // namespace grader::source
