#include "grader/source/edits/splicer.h"

#include <fmt/format.h>

#include "grader/base/text.h"

namespace grader::source::editing {
namespace {

std::string indented(std::string_view lifted_text, std::string_view indentation) {
  std::string result;
  for (size_t at = 0; at < lifted_text.size(); ++at) {
    result += lifted_text[at];
    if (lifted_text[at] == '\n' && lifted_text.substr(at + 1, 1) != "\n") result += indentation;
  }
  return result;
}

}  // namespace

std::string_view Splicer::indentation(size_t statement) const {
  const std::string_view line = text_.substr(line_start(code_.outline.begin_of(statement)));
  return line.substr(0, line.find_first_not_of(" \t"));
}

bool Splicer::opens_line(size_t statement) const {
  const size_t begin = code_.outline.begin_of(statement);
  return line_start(begin) + indentation(statement).size() == begin;
}

bool Splicer::closes_line(size_t statement) const {
  const size_t end = code_.outline.end_of(statement);
  const size_t next = code_.statements[statement].last;
  if (next < code_.tokens.size() && code_.tokens[next].begin < line_end(end)) return false;
  const std::string_view rest = trim(text_.substr(end, line_end(end) - end));
  return !rest.starts_with("/*") || rest.ends_with("*/");
}

bool Splicer::is_bare_body(size_t statement) const {
  const size_t parent = code_.statements[statement].parent;
  if (parent == kNone) return false;
  const Statement& outer = code_.statements[parent];
  if (code_.language.indented) return !code_.tokens[outer.header_end].starts_line;
  return outer.header_end < outer.last && !code_.is(outer.header_end, "{");
}

bool Splicer::jumps(size_t statement) const {
  return code_.is(code_.statements[statement].first, "return break continue throw raise goto");
}

std::string Splicer::lifted(size_t first, size_t last) const {
  const size_t begin = code_.outline.begin_of(first);
  const std::string_view whole = text_.substr(begin, code_.outline.end_of(last) - begin);
  return with_replaced(whole, fmt::format("\n{}", indentation(first)), "\n");
}

Parts Splicer::substitution(size_t first, size_t last, std::string_view lifted_text) const {
  const bool lines = lifted_text.find('\n') != std::string_view::npos;
  if (code_.language.indented && lines && !opens_line(first)) return {};
  return {{code_.outline.begin_of(first), code_.outline.end_of(last),
           indented(lifted_text, indentation(first))}};
}

std::string Splicer::guarded(std::string_view test,
                             const std::vector<std::string>& statements) const {
  if (!code_.language.indented) {
    return fmt::format(fmt::runtime(statements.size() == 1 ? "if ({}) {}" : "if ({}) {{ {} }}"),
                       test, join(statements, " "));
  }
  std::string text = fmt::format("if {}:", test);
  for (const std::string& statement : statements) text += "\n    " + statement;
  return text;
}

std::string Splicer::way_out(size_t statement) const {
  const size_t function = code_.around(statement, Statement::Kind::kFunction);
  if (code_.python()) return function == kNone ? "exit()" : "return";
  if (function == kNone) return "";
  const Statement& header = code_.statements[function];
  if (code_.mentions("void", header.first, header.header_end)) return "return;";
  return code_.mentions("main", header.first, header.header_end) ? "return 0;" : "";
}

Parts Splicer::removal(size_t first, size_t last) const {
  const std::vector<size_t>& siblings = code_.outline.siblings(first);
  const bool all = code_.statements[first].parent != kNone && siblings.front() == first &&
                   siblings.back() == last;
  if (all && (code_.language.indented || is_bare_body(first)))
    return substitution(first, last, code_.language.empty_body);
  size_t begin = code_.outline.begin_of(first);
  size_t end = code_.outline.end_of(last);
  if (opens_line(first) && closes_line(last))
    return {{line_start(begin), std::min(line_end(end) + 1, text_.size()), ""}};
  const size_t previous = code_.statements[first].first - 1;
  const size_t next = code_.statements[last].last;
  if (code_.language.indented && code_.is(next, ";")) end = code_.tokens[next].end();
  if (opens_line(first) || (code_.language.indented && code_.is(next, ";"))) {
    end = std::min(text_.find_first_not_of(" \t", end), text_.size());
  } else {
    if (code_.language.indented && code_.is(previous, ";")) begin = code_.tokens[previous].begin;
    begin = text_.substr(0, begin).find_last_not_of(" \t") + 1;
  }
  return {{begin, end, ""}};
}

std::string_view Splicer::comment_after(size_t statement) const {
  const size_t end = code_.outline.end_of(statement);
  return closes_line(statement) ? text_.substr(end, line_end(end) - end) : "";
}

Parts Splicer::insertion(Place place, std::string_view lifted_text,
                         std::string_view comment) const {
  const size_t first = place.statement;
  const size_t last = code_.outline.last_clause(first);
  const size_t begin = code_.outline.begin_of(first);
  const size_t end = code_.outline.end_of(last);
  const std::string_view margin = indentation(first);
  const bool on_own_lines = opens_line(first) && closes_line(last);
  Parts parts;
  if (on_own_lines) {
    const std::string body = indented(lifted_text, margin).append(comment);
    if (!place.after) {
      parts.push_back({line_start(begin), line_start(begin), fmt::format("{}{}\n", margin, body)});
    } else if (const size_t stop = line_end(end); stop < text_.size()) {
      parts.push_back({stop + 1, stop + 1, fmt::format("{}{}\n", margin, body)});
    } else {
      parts.push_back({stop, stop, fmt::format("\n{}{}", margin, body)});
    }
  } else {
    const bool compound = lifted_text.find('\n') != lifted_text.npos ||
                          (code_.language.indented && lifted_text.find(':') != lifted_text.npos);
    if (compound) return {};
    const std::string_view gap = code_.language.terminator.empty() ? "; " : " ";
    parts.push_back(place.after ? Replacement{end, end, fmt::format("{}{}", gap, lifted_text)}
                                : Replacement{begin, begin, fmt::format("{}{}", lifted_text, gap)});
  }
  if (code_.language.indented || !is_bare_body(first)) return parts;
  const size_t parent = code_.statements[first].parent;
  const size_t header_end = code_.tokens[code_.statements[parent].header_end - 1].end();
  parts.insert(parts.begin(), {header_end, header_end, " {"});
  const size_t stop = on_own_lines ? line_end(end) + 1 : end;
  if (stop > text_.size()) return {};
  parts.push_back({stop, stop, on_own_lines ? fmt::format("{}}}\n", indentation(parent)) : " }"});
  return parts;
}

}  // namespace grader::source::editing
