#include "grader/program/assembly.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "grader/base/text.h"

namespace grader::program {
namespace {

constexpr std::string_view kHookPrefix = "__sanitizer_cov_trace_";
// How a std::string is compared with a literal. From GCC 13, operator== does not call compare().
constexpr std::string_view kStringCompare =
    "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc";
constexpr std::string_view kStringEquals =
    "_ZSteqIcSt11char_traitsIcESaIcEEbRKNSt7__cxx1112basic_stringIT_T0_T1_EEPKS5_";

using AssemblyLines = std::span<const std::string_view>;

// Goes by the first instruction that uses the flags.
bool tests_equality(AssemblyLines following) {
  for (const std::string_view line : following) {
    if (!line.starts_with("\tj") && !line.starts_with("\tset")) continue;
    return contains({"je", "jne", "sete", "setne", "jp", "setp", "setnp"}, split_tokens(line)[0]);
  }
  return false;
}

// Jumps within one operation, such as a conversion or a test for NaN, lead to no block.
bool leads_to_a_block(AssemblyLines following) {
  for (const std::string_view line : following) {
    if (line.starts_with('.') || line.starts_with("\t.") || line == "\tnop") continue;
    return line.starts_with("\tjmp") || line.find("__sanitizer_cov_trace_pc") != line.npos;
  }
  return false;
}

// Whether the code up to the next jump or label starts by calling a destructor.
bool leads_to_a_destructor(AssemblyLines following) {
  for (const std::string_view line : following) {
    if (line.starts_with("\tj") || (line.starts_with(".L") && !line.starts_with(".LEH"))) break;
    if (line.starts_with("\tcall") && line.find(kHookPrefix) == line.npos)
      return line.find("D1Ev") != line.npos || line.find("D2Ev") != line.npos;
  }
  return false;
}

// Whether a jump that the line table puts at `column`, from 0, is the programmer's own. GCC puts
// those at the keyword, the start of the condition or an operator, and that of a `?` anywhere in
// its statement. Those for destructors, `new`, static variables and macros are put elsewhere.
bool is_written_condition(std::string_view line, size_t column, AssemblyLines following) {
  if (column >= line.size()) return false;
  const std::string_view before = line.substr(0, column);
  const std::string_view from = line.substr(column);
  const size_t start = before.find_last_of(";{}") + 1;
  const std::string_view statement = line.substr(start, line.find_first_of(";{}", column) - start);
  const auto has = [&](const char* text) { return statement.find(text) != statement.npos; };
  if (has("static ") || from.starts_with("assert")) return false;
  if (has("?") && !has("new ") && !leads_to_a_destructor(following)) return true;
  const std::string_view lead = before.substr(0, before.find_last_not_of("( \t") + 1);
  const std::string_view word_before = lead.substr(lead.find_last_of(" \t;{})") + 1);
  const std::string_view word = from.substr(0, from.find_first_of("( \t"));
  const auto is_keyword = [](std::string_view text) { return text == "if" || text == "while"; };
  if (is_keyword(word) || is_keyword(word_before)) return true;
  if (from.starts_with("<<") || from.starts_with(">>")) return false;
  return std::ranges::any_of(std::array{"<", ">", "==", "!", "&&", "||", "?"},
                             [&](const char* sign) { return from.starts_with(sign); });
}

class AssemblyRewriter {
 public:
  AssemblyRewriter(const std::string& file, std::string_view source)
      : quoted_file_('"' + file + '"'), source_(split_lines(source)) {}

  InstrumentedAssembly rewrite(AssemblyLines lines) {
    for (size_t i = 0; i < lines.size(); ++i) {
      const std::vector<std::string_view> words = split_tokens(lines[i]);
      if (words.empty()) continue;
      const bool transfers = words.size() == 2 && (words[0] == "call" || words[0] == "jmp");
      if (transfers && redirect(words[0], words[1], lines.subspan(i + 1))) continue;
      if (words[0].starts_with('j') && words[0] != "jmp" && leads_to_a_block(lines.subspan(i + 1)))
        add_fork(words[0].substr(1), lines.subspan(i + 1));
      follow(words);
      text_.append(lines[i]).push_back('\n');
    }
    text_ += fmt::format(
        "\t.section .rodata\n\t.align 4\n\t.globl __grader_sites\n__grader_sites:\n\t.long {}\n",
        sites_.size());
    std::string sites;
    for (const Site& site : sites_) {
      sites += site.kind;
      for (const int64_t line : site.lines) sites += fmt::format(" {}", line);
      sites += '\n';
    }
    return {std::move(text_), std::move(sites)};
  }

 private:
  struct Site {
    std::string_view kind;
    std::set<int64_t> lines;
  };

  // Keeps track of the source line, and of the block that is sure to run it.
  void follow(const std::vector<std::string_view>& words) {
    const std::string_view first = words[0];
    if (first == ".cfi_startproc") jumps_at_.clear();
    if (first == ".file" && words.size() > 2 && words.back() == quoted_file_) {
      own_files_.insert(words[1]);
    } else if (first == ".loc" && words.size() > 2) {
      line_ = own_files_.contains(words[1]) ? parse_integer(words[2]).value_or(0) : 0;
      column_ = words.size() > 3 ? parse_integer(words[3]).value_or(0) : 0;
    } else if (first == ".cfi_startproc" ||
               (first.starts_with(".L") && parse_integer(first.substr(2, first.size() - 3)))) {
      block_.reset();
    } else if (!first.starts_with('.') && !first.ends_with(':')) {
      if (block_ && has_code(line_)) sites_[*block_].lines.insert(line_);
      if (first.starts_with('j') || first == "ret") block_.reset();
    }
  }

  // A lone brace is given the code that cleans up after exceptions.
  bool has_code(int64_t line) const {
    if (line < 1 || line > std::ssize(source_)) return false;
    const std::string_view text = source_[line - 1];
    return text.substr(0, text.find("//")).find_first_not_of("{}; \t\r") != text.npos;
  }

  // `how` is "call", or "jmp" for a function's last call. False if the target is no hook.
  bool redirect(std::string_view how, std::string_view target, AssemblyLines following) {
    target = target.substr(0, target.find('@'));
    if (target == kStringCompare || (target == "strcmp" && line_ > 0)) {
      add_site("equality", how, target == "strcmp" ? target : "string_compare", "edx");
      return true;
    }
    if (target == kStringEquals) {
      add_site("equality", how, "string_equals", "edx");
      return true;
    }
    if (!target.starts_with(kHookPrefix)) return false;
    const std::string hook = with_replaced(target.substr(kHookPrefix.size()), "const_", "");
    if (line_ == 0) {
      if (hook == "pc") text_ += "\tdecq __grader_steps_left(%rip)\n";
      if (how == "jmp") text_ += "\tret\n";
    } else if (hook == "pc") {
      block_ = sites_.size();
      add_site("block", how, hook, "edi");
    } else {
      add_site(hook == "switch" || tests_equality(following) ? "equality" : "order", how, hook,
               hook == "cmpf" || hook == "cmpd" ? "edi" : "edx");
    }
    return true;
  }

  // The site's number is a further argument, in a register that the call may overwrite anyway.
  void add_site(std::string_view kind, std::string_view how, std::string_view hook,
                std::string_view argument) {
    text_ += fmt::format("\tmovl ${}, %{}\n\t{} __grader_{}\n", sites_.size(), argument, how, hook);
    sites_.push_back({kind});
  }

  // For a jump on `flags`, which these instructions leave alone. A template's instances share a
  // site.
  void add_fork(std::string_view flags, AssemblyLines following) {
    if (!has_code(line_) || column_ < 1 ||
        !is_written_condition(source_[line_ - 1], column_ - 1, following))
      return;
    const auto [fork, is_new] =
        forks_.try_emplace({line_, column_, jumps_at_[{line_, column_}]++}, sites_.size());
    if (is_new) sites_.push_back({"fork", {line_}});
    text_ += fmt::format("\tset{} %fs:__grader_jumps@tpoff\n\tmovl ${}, %fs:__grader_fork@tpoff\n",
                         flags, fork->second);
  }

  const std::string quoted_file_;
  const std::vector<std::string_view> source_;
  std::set<std::string_view> own_files_;
  int64_t line_ = 0;  // 0 outside the program's own file.
  int64_t column_ = 0;
  std::optional<size_t> block_;
  // How many forks this function has had at each line and column, and the sites by all three.
  std::map<std::pair<int64_t, int64_t>, int> jumps_at_;
  std::map<std::tuple<int64_t, int64_t, int>, size_t> forks_;
  std::vector<Site> sites_;
  std::string text_;
};

}  // namespace

InstrumentedAssembly instrument_assembly(std::string_view assembly, const std::string& file,
                                         std::string_view source) {
  return AssemblyRewriter(file, source).rewrite(split_lines(assembly));
}

}  // namespace grader::program
