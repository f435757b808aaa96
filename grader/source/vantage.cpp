#include "grader/source/vantage.h"

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/splicer.h"

namespace grader::source {
namespace {

constexpr std::string_view kSightMark = "\036saw ";

// It runs on a copy of the variables, and a term that is unset or no number gives a "?".
constexpr std::string_view kPythonObserver =
    R"py(exec("import sys\n_w = []\nfor _t in [{}]:\n try: _w.append(str(+eval(_t))[:30])\n )py"
    R"py(except Exception: _w.append('?')\nsys.stderr.write('\\036saw ' + ' '.join(_w) + '\\n')", )py"
    R"py({{**globals(), **locals()}}))py";

// Whether the statements that it holds run once each time that it does.
bool is_routine(const Code& code, size_t statement) {
  if (statement == kNone) return true;
  const Statement& own = code.statements[statement];
  return own.kind == Statement::Kind::kFunction || code.is(own.first, "try") ||
         code.mentions("__name__", own.first, own.header_end);
}

// The statement of a routine that holds this one.
size_t step_of(const Code& code, size_t statement) {
  while (!is_routine(code, code.statements[statement].parent))
    statement = code.statements[statement].parent;
  return code.outline.first_clause(statement);
}

bool is_whole_number(const Code& code, Type type) {
  return type.is(Type::kInt) || type.is(Type::kLong) ||
         (code.language.dynamic && !type.collection());
}

const Expression* sole_number_printed(const Code& code, const Statement& statement) {
  const Expression* sole = nullptr;
  for (const Expression& e : code.editable()) {
    if (e.first < statement.first || e.last > statement.header_end || !code.is_printed(e) ||
        code.is_literal(e) || code.is(e.last - 1, "endl") ||
        code.parent(e).form == Expression::kGroup)
      continue;
    if (sole != nullptr) return nullptr;
    sole = &e;
  }
  if (sole == nullptr || !is_whole_number(code, sole->type)) return nullptr;
  for (size_t at = sole->first; at < sole->last; ++at) {
    const bool calls =
        code.is_name(at) && code.is(at + 1, "(") && !code.is(at, "len min max abs sum size");
    if (calls || code.is(at, "++ --") || code.is(at, Token::Kind::kString)) return nullptr;
  }
  return sole;
}

}  // namespace

std::vector<Vantage> Vantage::all_in(const Code& code) {
  constexpr size_t kMostBeforePrints = 2;
  std::vector<size_t> places;
  const auto add = [&](size_t place) {
    if (std::ranges::count(places, place) == 0 && code.statements[place].executable &&
        !editing::Splicer(code).way_out(place).empty())
      places.push_back(place);
  };
  for (size_t i = code.statements.size(); i-- > 0 && places.size() < kMostBeforePrints;) {
    const Statement& statement = code.statements[i];
    if (statement.executable && code.live(statement.first) && code.prints(statement))
      add(step_of(code, i));
  }
  if (!places.empty()) {
    const std::vector<size_t>& steps = code.outline.siblings(places[0]);
    const auto last_read = std::find_if(steps.rbegin(), steps.rend(), [&](size_t step) {
      const Statement& statement = code.statements[step];
      return statement.kind != Statement::Kind::kFunction &&
             statement.kind != Statement::Kind::kType &&
             code.mentions(code.language.readers, statement.first, statement.last);
    });
    if (last_read != steps.rend() && last_read != steps.rbegin())
      add(code.outline.first_clause(*last_read.base()));
  }
  std::vector<Vantage> all;
  all.reserve(places.size());
  for (const size_t place : places) all.emplace_back(code, place);
  return all;
}

Vantage::Vantage(const Code& code, size_t statement) : code_(code), statement_(statement) {
  constexpr size_t kMostVariables = 16;
  const Statement& own = code.statements[statement];
  if (own.kind == Statement::Kind::kSimple && code.prints(own))
    printed_ = sole_number_printed(code, own);
  if (printed_ != nullptr) terms_.push_back(code.bound(*printed_, kTight));
  const auto add = [&](const std::string& term) {
    if (!term.empty() && !contains(terms_, term)) terms_.push_back(term);
  };
  std::vector<std::string> items;
  for (const Variable* variable : code.nearby(own.first, kMostVariables)) {
    const std::string name(variable->name);
    if (variable->token >= own.first && !code.python()) continue;
    // What a Python loop leaves in its counter is no part of the problem.
    if (code.statement_at(variable->token).kind == Statement::Kind::kLoop) continue;
    if (is_whole_number(code, variable->type)) add(name);
    add(code.python() && variable->type.is(Type::kUnknown) ? "len(" + name + ")"
                                                           : length_expression(code, *variable));
    if (code.python() ? variable->type.is(Type::kObject)
                      : !code.java() && variable->type.rank == 1 &&
                            is_whole_number(code, {variable->type.sort}))
      items.push_back(name + "[0]");
  }
  std::ranges::for_each(items, add);
}

Edit Vantage::observer() const {
  std::string text;
  if (code_.python()) {
    text = fmt::format(kPythonObserver, "'" + join(terms_, "', '") + "'");
  } else if (code_.java()) {
    text = R"(System.err.println("\036saw")";
    for (const std::string& term : terms_) text += fmt::format(R"( + " " + (long){})", term);
    text += ");";
  } else {
    text = R"(grader_print(2, "\036saw)";
    for (size_t i = 0; i < terms_.size(); ++i) text += " %ld";
    text += R"(\n")";
    for (const std::string& term : terms_) text += ", (long)" + term;
    text += ");";
  }
  return {editing::Splicer(code_).insertion({statement_, false}, text), Edit::Kind::kInsertion};
}

std::vector<Vantage::Sight> Vantage::sights(std::string_view errors) const {
  constexpr double kTooLarge = 9e18;
  std::vector<Sight> all;
  for (const std::string_view line : split_lines(errors)) {
    const size_t start = line.find(kSightMark);
    if (start == line.npos) continue;
    Sight& sight = all.emplace_back();
    for (const std::string_view word : split_tokens(line.substr(start + kSightMark.size()))) {
      const bool is_huge =
          word.ends_with("inf") || std::abs(parse_number(word).value_or(0)) > kTooLarge;
      sight.push_back(is_huge ? std::optional(word[0] == '-' ? -INT64_MAX : INT64_MAX)
                              : parse_integer(word));
    }
    if (sight.size() != terms_.size()) sight.assign(terms_.size(), std::nullopt);
  }
  return all;
}

Edit Vantage::answering(const std::string& test, const std::string& answer, bool is_text) const {
  const Language& language = code_.language;
  if (printed_ != nullptr && !is_text) {
    std::string text = test.empty() ? answer
                                    : fmt::format(fmt::runtime(language.conditional), test, answer,
                                                  code_.text(*printed_));
    if (code_.parent(*printed_).form == Expression::kBinary) text = "(" + text + ")";
    return {{{code_.tokens[printed_->first].begin, code_.tokens[printed_->last - 1].end(), text}},
            test.empty() ? Edit::Kind::kVariable : Edit::Kind::kCondition};
  }
  const editing::Splicer splicer(code_);
  const bool uses_stdio = !code_.python() && !code_.java() && code_.mentions_of("cout").empty();
  const Language& printing = uses_stdio ? language_of(Dialect::kC) : language;
  const std::string print =
      fmt::format(fmt::runtime(is_text ? printing.print_text : printing.print_number), answer);
  return {splicer.insertion({statement_, false},
                            splicer.guarded(test, {print, splicer.way_out(statement_)})),
          Edit::Kind::kInsertion};
}

}  // namespace grader::source
