#include "grader/program/causes.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::program {
namespace {

constexpr size_t kLongestLibraryName = 100;

// What follows the first `mark`, up to any of `ends`. Empty if there is no mark.
std::string name_after(std::string_view text, std::string_view mark, std::string_view ends) {
  const size_t at = text.find(mark);
  if (at == text.npos) return "";
  text.remove_prefix(at + mark.size());
  return printable(clip(text.substr(0, text.find_first_of(ends)), kLongestLibraryName));
}

// As GCC and Clang put it.
std::string missing_header(std::string_view message) {
  for (const std::string_view line : split_lines(message)) {
    if (line.ends_with(": No such file or directory")) {
      if (std::string name = name_after(line, "fatal error: ", ":"); !name.empty()) return name;
    }
    if (line.ends_with("' file not found")) return name_after(line, "fatal error: '", "'");
  }
  return "";
}

Phrase header_cause(const std::string& header) {
  if (fs::path(header).filename() == "testlib.h") {
    return phrase(
        "testlib.h is missing. Put it beside the generator, validator or checker that includes "
        "it, or in a folder given to --include.");
  }
  const Phrase elsewhere =
      phrase("The configuration's 'include' can name it too, and so can CPATH, except in grading.");
  if (header.starts_with("atcoder/")) {
    return phrase(
        "{} is part of the AtCoder Library, which is not installed. Give --include the folder that "
        "holds atcoder/. {}",
        header, elsewhere);
  }
  const Words windows{"conio.h", "windows.h", "stdafx.h", "pch.h",     "tchar.h",
                      "io.h",    "intrin.h",  "direct.h", "process.h", "crtdbg.h"};
  if (contains(windows, lower_case(header))) {
    return phrase("{} exists only on Windows, and judges run Linux. Remove it and what needs it.",
                  header);
  }
  return phrase(
      "The header {} was not found. If it is a library's or your own, give --include its folder. "
      "{}",
      header, elsewhere);
}

Phrase c_or_cpp_cause(std::string_view text, std::string_view message) {
  if (const std::string header = missing_header(message); !header.empty()) {
    return header_cause(header);
  }
  for (const std::string name : {"scanf", "sscanf", "fscanf", "printf", "sprintf", "fopen",
                                 "freopen", "strcpy", "strncpy", "strcat", "strtok", "gets"}) {
    const std::string own = name + "_s";
    // Quoted, as the subject of an error is.
    if (mentions(text, {own}) &&
        mentions(message, {"‘" + own + "’", "`" + own + "'", "'" + own + "'"})) {
      return phrase("{} exists only in Microsoft's compiler. Use {}.", own,
                    name == "gets" ? "fgets" : name);
    }
  }
  return {};
}

Phrase compile_cause(std::string_view text, const Language& language, std::string_view message) {
  if (language.family == Language::Family::kC &&
      mentions(text, {"using namespace", "std::", "<iostream>", "<bits/stdc++.h>", "<cstdio>",
                      "<vector>", "<queue>", "<algorithm>", "<cstring>"})) {
    return phrase("This is C++ in a file named as C. Rename it to .cpp, or use --language cpp.");
  }
  // Compilers quote the line that they stumble on.
  for (const std::string_view pasted : {"\u00a0", "\u201c", "\u201d"}) {
    if (mentions(text, {pasted}) && mentions(message, {pasted, "U+00A0", "\\302"})) {
      return phrase(
          "The file has no-break spaces or curly quotes, as code copied from a web page does.");
    }
  }
  if (language.family == Language::Family::kPython && looks_like_python2(text))
    return phrase("This looks like Python 2, and only Python 3 is supported.");
  if (language.is_c_or_cpp()) return c_or_cpp_cause(text, message);
  if (mentions(message, {"error CS"}) && !mentions(text, {" Main("})) {
    return phrase(
        "Mono's compiler knows C# 7, which has no top-level statements. Put them in a Main "
        "method.");
  }
  for (const char* mark : {"no required module provides package ", "unresolved import `",
                           "can't find crate for `", "use of undeclared crate or module `"}) {
    const std::string name = name_after(message, mark, ":;`\n");
    if (!name.empty() && name != "std" && name != "crate") {
      return phrase("{} was not found. Only the standard library is available.", name);
    }
  }
  return {};
}

}  // namespace

bool names_python2(std::string_view text) {
  return text.starts_with("#!") && mentions(text.substr(0, text.find('\n')), {"python2", "pypy2"});
}

bool looks_like_python2(std::string_view text) {
  if (names_python2(text)) return true;
  const std::vector<source::Token> tokens = source::tokenise(text, source::Dialect::kPython);
  bool calls_old_function = false;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const source::Token& token = tokens[i];
    const source::Token& next = tokens[i + 1];
    const bool starts_statement = token.starts_line || (i > 0 && tokens[i - 1].is(":"));
    const bool is_operand =
        next.kind != source::Token::Kind::kOperator && next.kind != source::Token::Kind::kKeyword;
    if (token.is("print") && starts_statement && !next.starts_line && is_operand) return true;
    if (!token.is("raw_input") && !token.is("xrange")) continue;
    // A program for both versions defines the name.
    if (next.is("=") || (i > 0 && (tokens[i - 1].is("def") || tokens[i - 1].is("as"))))
      return false;
    calls_old_function = true;
  }
  return calls_old_function && !mentions(text, {"version_info", "NameError"});
}

Phrase with_plain_cause(const StagedSource& staged, const Language& language,
                        const Phrase& complaint) {
  // The linker's words would add nothing.
  if (mentions(complaint.english, {"undefined reference to `main'", "undefined symbol: main",
                                   "`main` function not found", "function main is undeclared"})) {
    return no_main_function();
  }
  const Phrase cause =
      compile_cause(staged.files.at(staged.main_file), language, complaint.english);
  return cause.empty() ? complaint : phrase("{}\n\n{}", cause, complaint);
}

std::optional<Note> obstacle_in(const sandbox::Run& run) {
  for (const char* mark : {"Error: No module named '", "Error: Cannot find module '"}) {
    if (const std::string name = name_after(run.errors, mark, "'\n"); !name.empty()) {
      return Note{"missing-library",
                  phrase("The program needs {}, which is not installed here. Install it, or give "
                         "--include the folder that holds it.",
                         name)};
    }
  }
  if (run.fork_refused) {
    return Note{"refused-process",
                phrase("The program tried to start another process, which the sandbox refuses. "
                       "Threads are allowed.")};
  }
  const std::string said = lower_case(run.errors);
  if (mentions(said, {"function not implemented", "operation not permitted", "enosys"})) {
    return Note{"refused-call",
                phrase("A system call was refused. In the sandbox a program cannot use the "
                       "network, share memory, or start or signal other processes.")};
  }
  if (mentions(said, {"permission denied", "unauthorizedaccessexception"})) {
    return Note{"refused-file",
                phrase("The program was refused a file. In the sandbox it can use only its own "
                       "working folder.")};
  }
  return std::nullopt;
}

}  // namespace grader::program
