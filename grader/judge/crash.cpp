#include "grader/judge/crash.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <csignal>
#include <cstring>
#include <optional>
#include <vector>

#include "grader/base/text.h"

namespace grader::judge {
namespace {

using Lines = std::vector<std::string_view>;

constexpr size_t kLongestCrashLine = 300;
constexpr const char* kAsanMark = "ERROR: AddressSanitizer: ";
constexpr const char* kUbsanMark = ": runtime error: ";
constexpr const char* kTracebackMark = "Traceback (most recent call last):";
constexpr const char* kJavaMark = "Exception in thread \"";

struct Thrown {
  std::string type;
  std::string description;
};

bool has_part(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::string_view text_after(std::string_view text, std::string_view mark) {
  const size_t at = text.find(mark);
  return at == text.npos ? "" : text.substr(at + mark.size());
}

std::string text_before(std::string_view text, std::string_view any_of) {
  return std::string(text.substr(0, text.find_first_of(any_of)));
}

Lines::const_iterator line_with(const Lines& lines, std::string_view part) {
  return std::find_if(lines.begin(), lines.end(),
                      [part](std::string_view line) { return has_part(line, part); });
}

std::string with_place(std::string_view description, std::string_view place) {
  const std::string text = clip(trim(description), kLongestCrashLine);
  return place.empty() ? text : fmt::format("{} ({})", text, clip(place, kLongestCrashLine));
}

// The words before the first value: "index out of bounds", "signed integer overflow".
std::string leading_words(std::string_view message) {
  return std::string(trim(text_before(message, ":0123456789-'\"")));
}

std::optional<Thrown> python_exception(const Lines& lines) {
  const auto start = std::find_if(lines.rbegin(), lines.rend(),
                                  [](auto line) { return line.ends_with(kTracebackMark); });
  if (start == lines.rend()) return std::nullopt;
  std::string place;
  for (auto line = start.base(); line != lines.end(); ++line) {
    // The program's own files have no folder; the library's do.
    if (line->starts_with("  File \"") && !line->starts_with("  File \"/")) {
      place = text_before(text_after(*line, "\""), "\"") + ":" +
              text_before(text_after(*line, "\", line "), ",");
    }
    if (!line->empty() && !line->starts_with(' ')) {
      return Thrown{text_before(*line, ": "), with_place(*line, place)};
    }
  }
  return std::nullopt;
}

std::optional<Thrown> java_exception(const Lines& lines) {
  const auto start = line_with(lines, kJavaMark);
  if (start == lines.end()) return std::nullopt;
  const std::string_view description = text_after(text_after(*start, kJavaMark), "\" ");
  const auto own_frame = std::find_if(start, lines.end(), [](std::string_view line) {
    return line.starts_with("\tat ") && !has_part(line, "/") && !line.starts_with("\tat kotlin.");
  });
  const std::string place =
      own_frame == lines.end() ? "" : text_before(text_after(*own_frame, "("), ")");
  return Thrown{text_before(description, ": "), with_place(description, place)};
}

std::optional<Thrown> node_exception(const Lines& lines) {
  const auto frame = std::find_if(lines.begin(), lines.end(),
                                  [](auto line) { return line.starts_with("    at "); });
  const auto start = std::find_if(std::make_reverse_iterator(frame), lines.rend(), [](auto line) {
    return text_before(line, ": ").ends_with("Error");
  });
  if (frame == lines.end() || start == lines.rend()) return std::nullopt;
  const std::string_view place =
      has_part(*frame, "(") ? text_after(*frame, "(") : text_after(*frame, "at ");
  return Thrown{text_before(*start, ": "), with_place(*start, text_before(place, ")"))};
}

std::optional<Thrown> rust_panic(const Lines& lines) {
  const auto start = line_with(lines, " panicked at ");
  if (start == lines.end()) return std::nullopt;
  const std::string_view rest = text_after(*start, " panicked at ");
  // Before Rust 1.73 the message is on the same line.
  if (!rest.ends_with(':') || start + 1 == lines.end())
    return Thrown{"panic", with_place(rest, "")};
  return Thrown{"panic", with_place(start[1], rest.substr(0, rest.size() - 1))};
}

std::optional<Thrown> go_panic(const Lines& lines) {
  const auto start = std::ranges::find_if(lines, [](std::string_view line) {
    return line.starts_with("panic: ") || line.starts_with("fatal error: ");
  });
  if (start == lines.end() || line_with(lines, "goroutine ") == lines.end()) return std::nullopt;
  const auto own_frame =
      std::find_if(start, lines.end(), [](auto line) { return has_part(line, "/grader-run-"); });
  const std::string place =
      own_frame == lines.end()
          ? ""
          : text_before(text_after(text_after(*own_frame, "/grader-run-"), "/"), " ");
  const std::string_view fault = text_after(*start, "runtime error: ");
  return Thrown{fault.empty() ? text_before(*start, ":") : leading_words(text_before(fault, "[")),
                with_place(*start, place)};
}

std::optional<Thrown> mono_exception(const Lines& lines) {
  constexpr std::string_view kMark = "FATAL UNHANDLED EXCEPTION: ";
  const auto start = line_with(lines, kMark);
  if (start == lines.end()) return std::nullopt;
  const std::string_view description = text_after(*start, kMark);
  const auto own_frame = std::find_if(start, lines.end(), [](std::string_view line) {
    return line.starts_with("  at ") && has_part(line, "] in ") && !has_part(line, "] in <");
  });
  const std::string_view place = own_frame == lines.end() ? "" : text_after(*own_frame, "] in ");
  return Thrown{text_before(description, ": "),
                with_place(description, trim(place.substr(place.rfind('/') + 1)))};
}

std::optional<Thrown> cpp_exception(const Lines& lines) {
  constexpr std::string_view kMark = "terminate called after throwing an instance of '";
  const auto start = line_with(lines, kMark);
  if (start == lines.end()) return std::nullopt;
  const std::string type = text_before(text_after(*start, kMark), "'");
  const std::string_view what = start + 1 == lines.end() ? "" : text_after(start[1], "what():  ");
  return Thrown{type, with_place(what.empty() ? type : fmt::format("{}: {}", type, what), "")};
}

// "main a.cpp:7" from "    #0 0x55d1 in main /tmp/x/a.cpp:7", or empty if it has no source line.
std::string source_frame(std::string_view line) {
  const std::string_view frame = text_after(line, " in ");
  const size_t folder = std::min(frame.find(" /"), frame.rfind(' '));
  if (!trim(line).starts_with('#') || folder == frame.npos || frame.ends_with(')')) return "";
  const std::string_view place = frame.substr(folder + 1);
  return fmt::format("{} in {}", place.substr(place.rfind('/') + 1), frame.substr(0, folder));
}

std::optional<Thrown> sanitizer_finding(const Lines& lines) {
  if (const auto line = line_with(lines, kUbsanMark); line != lines.end()) {
    const std::string_view message = text_after(*line, kUbsanMark);
    const std::string_view place = line->substr(0, line->find(kUbsanMark));
    return Thrown{leading_words(message), with_place(message, place.substr(place.rfind('/') + 1))};
  }
  const auto line = line_with(lines, kAsanMark);
  if (line == lines.end()) return std::nullopt;
  const std::string type = text_before(text_after(*line, kAsanMark), " :");
  const auto assertion = line_with(lines, "Assertion ");
  std::string description = type;
  if (assertion != lines.end()) description = assertion->substr(assertion->find("Assertion "));
  const auto own_frame = std::find_if(line, lines.end(), [](std::string_view frame) {
    return !source_frame(frame).empty() && has_part(frame, "/grader-run-");
  });
  return Thrown{type,
                with_place(description, own_frame == lines.end() ? "" : source_frame(*own_frame))};
}

Phrase signal_meaning(int signal) {
  switch (signal) {
    case SIGSEGV:
    case SIGBUS:
      return phrase("invalid memory access");
    case SIGFPE:
      return phrase("division by zero");
    case SIGABRT:
      return phrase("aborted");
    case SIGILL:
    case SIGTRAP:
      return phrase("illegal instruction, often from a missing return");
    default:
      return phrase("ended by a signal");
  }
}

bool ran_out_of_memory(std::string_view type, std::string_view errors) {
  return type == "MemoryError" || type == "std::bad_alloc" || type == "out-of-memory" ||
         type == "allocation-size-too-big" || type == "java.lang.OutOfMemoryError" ||
         type == "System.OutOfMemoryException" ||
         has_part(errors, "fatal error: runtime: out of memory") ||
         has_part(errors, "JavaScript heap out of memory") ||
         has_part(errors, "Fatal JavaScript out of memory") ||
         has_part(errors, "RangeError: Array buffer allocation failed") ||
         (has_part(errors, "memory allocation of ") && has_part(errors, " bytes failed"));
}

// sigabbrev_np() needs glibc 2.32. These are the numbers of x86 and Arm.
std::string signal_name(int signal) {
  static constexpr std::array kNames{
      "HUP",  "INT",  "QUIT", "ILL",    "TRAP",   "ABRT",  "BUS",  "FPE",  "KILL", "USR1", "SEGV",
      "USR2", "PIPE", "ALRM", "TERM",   "STKFLT", "CHLD",  "CONT", "STOP", "TSTP", "TTIN", "TTOU",
      "URG",  "XCPU", "XFSZ", "VTALRM", "PROF",   "WINCH", "POLL", "PWR",  "SYS"};
  static_assert(kNames.size() == SIGSYS);
  if (signal < 1 || signal > SIGSYS) return fmt::format("signal {}", signal);
  return fmt::format("SIG{}", kNames[signal - 1]);
}

Crash bare_crash(const sandbox::Run& run, const Lines& lines) {
  const std::string last = lines.empty() ? "" : ": " + clip(lines.back(), kLongestCrashLine);
  if (run.ending != sandbox::Run::Ending::kSignalled) {
    return {fmt::format("exit {}", run.code), phrase("exit status {}{}", run.code, last)};
  }
  const std::string name = signal_name(run.code);
  return {name,
          phrase("{} ({}){}", name, signal_meaning(run.code), run.code == SIGABRT ? last : "")};
}

}  // namespace

Crash explain_crash(const sandbox::Run& run) {
  const Lines lines = split_lines(trim(run.errors));
  Crash crash = bare_crash(run, lines);
  // Go comes first, because its panics read like UBSan's findings.
  for (const auto parse : {go_panic, sanitizer_finding, python_exception, java_exception,
                           cpp_exception, rust_panic, mono_exception, node_exception}) {
    if (const std::optional<Thrown> thrown = parse(lines)) {
      const bool signalled = run.ending == sandbox::Run::Ending::kSignalled;
      crash = {clip(thrown->type, kLongestCrashLine),
               {(signalled ? crash.kind + ": " : "") + thrown->description}};
      break;
    }
  }
  crash.out_of_memory = ran_out_of_memory(crash.kind, run.errors);
  return crash;
}

bool reports_exception(std::string_view errors) { return has_part(errors, "Exception in thread "); }

std::string sanitizer_summary(std::string_view errors, std::string_view file) {
  constexpr size_t kMostFrames = 4;
  const Lines lines = split_lines(errors);
  const std::optional<Thrown> finding = sanitizer_finding(lines);
  if (!finding) return "";
  std::vector<std::string> summary{finding->description};
  bool in_stack = false;
  for (const std::string_view line : lines) {
    const bool is_frame = trim(line).starts_with('#');
    if ((in_stack && !is_frame) || summary.size() > kMostFrames) break;
    in_stack = is_frame;
    const std::string frame = "  at " + clip(source_frame(line), kLongestCrashLine);
    if (is_frame && has_part(frame, file) && frame != summary.back()) summary.push_back(frame);
  }
  return join(summary, "\n");
}

}  // namespace grader::judge
