#include "grader/course/clock_time.h"

#include <array>
#include <chrono>
#include <cmath>
#include <regex>
#include <vector>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

constexpr Minutes kHour = 60;
constexpr Minutes kDay = 24 * kHour;
// std::regex recurses on each character.
constexpr size_t kLongestTime = 200;

bool among(std::string_view words, std::string_view word) {
  return std::ranges::count(split_tokens(words), word) > 0;
}

// English, German, French, Spanish, Italian, Portuguese and Dutch, as name_words gives them. 0 for
// any other word.
int64_t month_named(std::string_view word) {
  static constexpr std::array kMonths{
      "jan january januar janner janvier enero gennaio janeiro januari",
      "feb february februar fevrier febrero febbraio fevereiro februari",
      "mar march marz mars marzo marco maart",
      "apr april avril abril aprile",
      "may mai mayo maggio maio mei",
      "jun june juni juin junio giugno junho",
      "jul july juli juillet julio luglio julho",
      "aug august aout agosto augustus",
      "sep sept september septembre septiembre settembre setembro",
      "oct october oktober octobre octubre ottobre outubro",
      "nov november novembre noviembre novembro",
      "dec december dezember decembre diciembre dicembre dezembro"};
  for (size_t i = 0; i < kMonths.size(); ++i) {
    if (among(kMonths[i], word)) return static_cast<int64_t>(i) + 1;
  }
  return 0;
}

struct DateWords {
  std::vector<int64_t> numbers;
  int64_t month = 0;  // If it is named, and so not among the numbers.
  std::optional<bool> afternoon;
};

// Any words, such as a weekday, may come before the date. An unknown one later could be a zone.
std::optional<DateWords> date_words(std::string_view text) {
  DateWords date;
  for (const std::string& word : name_words(text)) {
    if (const auto number = parse_integer(word)) {
      date.numbers.push_back(*number);
    } else if (const int64_t month = month_named(word)) {
      date.month = month;
    } else if (among("월 月", word) && !date.numbers.empty()) {
      date.month = date.numbers.back();
      date.numbers.pop_back();
    } else if (among("am pm 오전 오후 午前 午後 上午 下午", word)) {
      date.afternoon = among("pm 오후 午後 下午", word);
    } else if (!date.numbers.empty() && !among("t at de as 년 일 年 日", word) &&
               !word.ends_with("요일") && !word.ends_with("曜日") &&
               word.find("星期") == word.npos) {
      return std::nullopt;
    }
  }
  return date;
}

std::optional<Minutes> day_start(int64_t year, int64_t month, int64_t day) {
  if (year < 1970 || year > 9999 || month > 12 || day > 31) return std::nullopt;
  const auto date =
      std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count() * kDay;
}

std::optional<Minutes> day_start(const DateWords& date, bool dotted) {
  const std::vector<int64_t>& n = date.numbers;
  if (n.size() != (date.month == 0 ? 3 : 2)) return std::nullopt;
  if (date.month != 0) return day_start(std::max(n[0], n[1]), date.month, std::min(n[0], n[1]));
  if (n[0] > 31) return day_start(n[0], n[1], n[2]);
  if (dotted || n[0] > 12 || n[0] == n[1]) return day_start(n[2], n[1], n[0]);
  return n[1] > 12 ? day_start(n[2], n[0], n[1]) : std::nullopt;
}

std::optional<double> minutes_in_unit(std::string_view unit) {
  if (among("s sec secs second seconds 초", unit)) return 1.0 / 60;
  if (among("min mins minute minutes 분", unit)) return 1;
  if (among("h hr hrs hour hours 시간", unit)) return kHour;
  if (among("d day days 일", unit)) return kDay;
  if (among("w week weeks 주", unit)) return 7 * kDay;
  if (among("year years", unit)) return 365 * kDay;
  return std::nullopt;
}

}  // namespace

std::optional<Minutes> parse_clock_time(std::string_view text) {
  static const std::regex time_of_day(R"((\d\d?):([0-5]\d)(:[0-5]\d(\.\d+)?)?)");
  if (text.size() > kLongestTime) return std::nullopt;
  const std::string whole(text);
  std::smatch time;
  const bool timed = std::regex_search(whole, time, time_of_day);
  const std::string rest = timed ? time.prefix().str() + " " + time.suffix().str() : whole;
  const std::optional<DateWords> date = date_words(rest);
  const auto start = date ? day_start(*date, rest.find('.') != std::string::npos) : std::nullopt;
  if (!date || !start || (date->afternoon && !timed)) return std::nullopt;
  if (!timed) return *start + kDay - 1;
  int64_t hour = std::stoi(time[1]);
  if (hour > (date->afternoon ? 12 : 23)) return std::nullopt;
  if (date->afternoon) hour = hour % 12 + (*date->afternoon ? 12 : 0);
  return *start + hour * kHour + std::stoi(time[2]);
}

bool looks_like_a_date(std::string_view text) {
  static const std::regex time_of_day(R"(\d[:.h]\d\d)");
  static const std::regex year(R"(\d{4})");
  const std::string start(text.substr(0, kLongestTime));
  return std::regex_search(start, time_of_day) && std::regex_search(start, year);
}

std::optional<Minutes> clock_time_within(std::string_view text) {
  for (text = trim(text); looks_like_a_date(text); text = text.substr(0, text.rfind(' '))) {
    if (const auto time = parse_clock_time(text)) return time;
    if (text.find(' ') == text.npos) break;
  }
  return std::nullopt;
}

std::string clock_text(Minutes time) {
  const std::chrono::year_month_day date(std::chrono::sys_days(std::chrono::days(time / kDay)));
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time % kDay / kHour, time % kHour);
}

std::optional<Minutes> parse_span(std::string_view text) {
  static const std::regex part(R"(^ *\+?(\d{1,5}(?:[.,]\d\d?)?) *([^\d ]+))");
  std::string rest = lower_case(clean_name(text));
  if (rest.empty() || rest.size() > kLongestTime) return std::nullopt;
  double minutes = 0;
  for (std::smatch found; !rest.empty(); rest = found.suffix()) {
    if (!std::regex_search(rest, found, part)) return std::nullopt;
    const auto count = parse_number(with_replaced(found.str(1), ",", "."));
    const auto unit = minutes_in_unit(found.str(2));
    if (!count || !unit) return std::nullopt;
    minutes += *count * *unit;
  }
  return static_cast<Minutes>(std::ceil(minutes - 1e-6));
}

std::optional<Minutes> span_within(std::string_view text) {
  const std::vector<std::string> words = name_words(text);
  std::string span;
  for (size_t i = 0; i < words.size(); ++i) {
    if (parse_integer(words[i]))
      span += words[i] + (i + 1 < words.size() ? words[i + 1] : "") + " ";
  }
  return parse_span(span);
}

Phrase span_phrase(Minutes span) {
  Phrase whole;
  const auto add = [&](const Phrase& part) {
    whole = whole.empty() ? part : phrase("{}{}{}", whole, " ", part);
  };
  if (span >= kDay) add(span / kDay == 1 ? phrase("1 day") : phrase("{} days", span / kDay));
  if (span % kDay >= kHour) add(phrase("{} h", span % kDay / kHour));
  if (span % kHour > 0 || span == 0) add(phrase("{} min", span % kHour));
  return whole;
}

}  // namespace grader::course
