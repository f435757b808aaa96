// A statement deleted, unwrapped or inserted, and other jumps.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/splicer.h"

namespace grader::source::editing {
namespace {

class StatementEditor {
 public:
  StatementEditor(const Code& code, Offers& offers)
      : code_(code), hints_(offers.hints), offers_(offers), splicer_(code) {}

  void run() {
    for (size_t index = 0; index < code_.statements.size(); ++index) {
      const Statement& statement = code_.statements[index];
      if (!code_.live(statement.first)) continue;
      if (statement.kind == Statement::Kind::kFunction) mend_function(index);
      if (!statement.executable) continue;
      remove(index);
      unwrap(index);
      change_jump(index);
      end_block(index);
    }
    remove_prints();
    initialise();
  }

 private:
  std::string terminated(std::string_view text) const {
    return fmt::format("{}{}", text, code_.language.terminator);
  }

  bool in_loop(size_t index) const {
    const size_t loop = code_.around(index, Statement::Kind::kLoop);
    const size_t function = code_.around(index, Statement::Kind::kFunction);
    return loop != kNone && (function == kNone || function < loop);
  }
  bool is_print(size_t index) const {
    const Statement& statement = code_.statements[index];
    return statement.kind == Statement::Kind::kSimple && statement.executable &&
           code_.live(statement.first) && code_.prints(statement);
  }

  // Whether it prints words that no expected output has.
  bool prints_unwanted_words(size_t index) const {
    for (size_t at = code_.statements[index].first; at < code_.statements[index].last; ++at) {
      for (const std::string& stretch : literal_at(code_, at).stretches) {
        const std::string words(trim(with_replaced(stretch, "\\n", "")));
        const auto in = [&](std::string Symptom::*text) {
          return std::ranges::any_of(hints_.symptoms, [&](const Symptom& symptom) {
            return (symptom.*text).find(words) != std::string::npos;
          });
        };
        if (words.size() > 1 && in(&Symptom::output) && !in(&Symptom::expected)) return true;
      }
    }
    return false;
  }

  // An `if` or a loop whose whole body goes, goes with it.
  size_t with_emptied_parents(size_t first, size_t last) const {
    const size_t parent = code_.statements[first].parent;
    if (parent == kNone) return first;
    const Statement& outer = code_.statements[parent];
    const bool goes =
        (outer.kind == Statement::Kind::kBranch || outer.kind == Statement::Kind::kLoop) &&
        outer.children.front() == first && outer.children.back() == last &&
        code_.outline.last_clause(parent) == parent &&
        !code_.mentions("( ++ --", outer.first + 2, outer.header_end);
    return goes ? with_emptied_parents(parent, parent) : first;
  }

  Parts removal(size_t first, size_t last) const {
    const size_t outer = with_emptied_parents(first, last);
    return outer == first ? splicer_.removal(first, last) : splicer_.removal(outer, outer);
  }

  void remove(size_t index) {
    const Statement& statement = code_.statements[index];
    if (statement.kind == Statement::Kind::kDeclaration ||
        statement.kind == Statement::Kind::kFunction || statement.kind == Statement::Kind::kType ||
        code_.is(statement.first, "pass ;"))
      return;
    const size_t last = statement.continues ? index : code_.outline.last_clause(index);
    if (statement.continues && statement.kind != Statement::Kind::kBranch) return;
    const bool final_return = code_.is(statement.first, "return") && statement.parent != kNone &&
                              code_.statements[statement.parent].kind == Statement::Kind::kFunction;
    if (final_return && !code_.language.dynamic) return;
    double cost = statement.kind == Statement::Kind::kLoop ? weight::kDeleteLoop : weight::kDelete;
    // Without it the name may be unbound.
    if (code_.introduces(statement.first)) cost += weight::kIfFirstBinding;
    if (is_print(index))
      cost = !hints_.surplus
                 ? (hints_.symptoms.empty() ? weight::kDeletePrint : weight::kDeleteNeededPrint)
             : prints_unwanted_words(index) ? weight::kDeleteUnwantedPrint
                                            : weight::kDeleteSurplusPrint;
    if (statement.kind == Statement::Kind::kLoop && hints_.surplus &&
        code_.mentions(code_.language.printers, statement.first, statement.last))
      cost = weight::kDeleteSurplusLoop;
    const bool silences = !is_print(index) || !hints_.surplus;
    offers_.add(removal(index, last), statement.first, {kDeletion, cost, silences});
    const std::vector<size_t>& siblings = code_.outline.siblings(index);
    const auto next = std::ranges::upper_bound(siblings, last);
    if (statement.kind == Statement::Kind::kSimple && next != siblings.end() &&
        code_.statements[*next].kind == Statement::Kind::kSimple) {
      const double extra = is_print(index) == is_print(*next)
                               ? (is_print(index) ? weight::kIfTwoPrints : weight::kIfTwoStatements)
                               : weight::kIfMixedPair;
      offers_.add(removal(index, *next), statement.first, {kDeletion, cost + extra, silences});
    }
  }

  // Keeps only the body of one branch.
  void unwrap(size_t index) {
    const Statement& statement = code_.statements[index];
    if (statement.kind != Statement::Kind::kBranch || statement.children.empty()) return;
    const size_t first = code_.outline.first_clause(index);
    const size_t last = code_.outline.last_clause(index);
    const size_t inner = statement.children.front();
    if (!code_.is(code_.statements[first].first, "if") ||
        (splicer_.is_bare_body(first) && statement.children.size() > 1))
      return;
    if (code_.language.strict && splicer_.jumps(statement.children.back())) return;
    offers_.add(
        splicer_.substitution(first, last, splicer_.lifted(inner, statement.children.back())),
        statement.first,
        {kCondition, first == last ? weight::kUnwrapIf : weight::kUnwrapClause, true});
  }

  void change_jump(size_t index) {
    const Statement& statement = code_.statements[index];
    const bool leaves = code_.is(statement.first, "break continue exit quit pass") ||
                        code_.text(statement.first, statement.last) == splicer_.way_out(index);
    if (!leaves || statement.kind != Statement::Kind::kSimple) return;
    const auto offer = [&](std::string_view text, double cost) {
      if (!text.empty()) offers_.replace(statement.first, statement.last, text, {kJump, cost});
    };
    offer(splicer_.way_out(index), weight::kToExit);
    if (!in_loop(index)) return;
    offer(terminated("break"), weight::kToBreak);
    offer(terminated("continue"), weight::kToContinue);
  }

  // A jump or a line's end after the last statement of a block.
  void end_block(size_t index) {
    const Statement& statement = code_.statements[index];
    if (statement.continues || splicer_.jumps(index)) return;
    const auto offer = [&](std::string_view text, Price price) {
      if (!text.empty())
        offers_.add(splicer_.insertion({index, true}, text), statement.first, price);
    };
    const bool prints = code_.mentions(code_.language.printers, statement.first, statement.last);
    if (prints && (statement.kind == Statement::Kind::kLoop || code_.plain_c()))
      offer(code_.language.new_line,
            {kInsertion, (hints_.spacing ? weight::kNewLineShown : weight::kNewLine) +
                             (is_print(index) ? weight::kIfAfterPrint : 0)});
    if (statement.parent == kNone ||
        code_.outline.last_clause(index) != code_.outline.siblings(index).back())
      return;
    const Statement::Kind kind = code_.statements[statement.parent].kind;
    if (kind != Statement::Kind::kBranch && kind != Statement::Kind::kLoop) return;
    const bool branch = kind == Statement::Kind::kBranch;
    if (in_loop(index))
      offer(terminated("break"),
            {kJump, branch ? weight::kBreakInBranch : weight::kBreakInLoop, !branch});
    if (in_loop(index) && branch) offer(terminated("continue"), {kJump, weight::kAddContinue});
    if (branch)
      offer(splicer_.way_out(index), {kJump, !prints          ? weight::kAddExit
                                             : hints_.surplus ? weight::kExitAfterSurplus
                                                              : weight::kExitAfterPrint});
  }

  // All the prompts at once, and all the prints but the last.
  void remove_prints() {
    if (!hints_.surplus) return;
    std::vector<size_t> prints;
    for (size_t index = 0; index < code_.statements.size(); ++index) {
      if (is_print(index)) prints.push_back(index);
    }
    const auto remove_all = [&](const std::vector<size_t>& chosen, double cost) {
      if (chosen.size() < 2) return;
      Parts parts;
      for (const size_t index : chosen) {
        for (Replacement& part : removal(index, index)) parts.push_back(std::move(part));
      }
      offers_.add(std::move(parts), code_.statements[chosen[0]].first, {kDeletion, cost});
    };
    if (!prints.empty()) remove_all({prints.begin(), prints.end() - 1}, weight::kKeepLastPrint);
    std::erase_if(prints, [this](size_t index) { return !prints_unwanted_words(index); });
    remove_all(prints, weight::kDeletePrompts);
  }

  void mend_function(size_t index) {
    const Statement& function = code_.statements[index];
    const size_t first = function.first;
    if (function.children.empty()) return;
    if (code_.python()) {
      const bool recurses =
          code_.mentions(code_.word(first + 1), function.header_end, function.last);
      if (recurses && function.parent == kNone && code_.mentions_of("setrecursionlimit").empty()) {
        const Place top{code_.is(first - 2, "@") || code_.is(first - 1, ")") ? 0 : index, false};
        offers_.add(
            splicer_.insertion(top, "import sys\nsys.setrecursionlimit(10**6)\n"), first,
            {kInsertion, hints_.crashed ? weight::kRecursionLimitShown : weight::kRecursionLimit});
      }
    } else if (code_.plain_c() && code_.is(first + 1, "main") && hints_.crashed &&
               !splicer_.jumps(function.children.back())) {
      Parts parts = splicer_.insertion({code_.outline.first_clause(function.children.back()), true},
                                       "return 0;");
      if (code_.is(first, "void")) parts.push_back(offers_.over(first, "int"));
      offers_.add(std::move(parts), first, {kInsertion, weight::kReturnFromMain});
    }
  }

  // Local variables of C and C++ that start with no value.
  void initialise() {
    if (!code_.language.unset_locals) return;
    for (const Variable& variable : code_.declarations().variables) {
      const Statement& statement = code_.statement_at(variable.token);
      size_t end = variable.token + 1;
      while (code_.opens(end, "[")) end = code_.after(end);
      if (!statement.executable || !code_.is(end, ", ;") || variable.type.sort >= Type::kText)
        continue;
      const std::vector<size_t>& uses = code_.mentions_of(variable.name);
      const auto use = std::ranges::upper_bound(uses, variable.token);
      if (use == uses.end()) continue;
      const bool set_first = code_.is(*use - 1, "& >>") ||
                             (code_.is(*use + 1, "=") && !code_.is(*use + 2, variable.name));
      const auto offer = [&](std::string_view value, double cost) {
        offers_.replace(variable.token, end,
                        fmt::format("{} = {}", code_.text(variable.token, end), value),
                        {kInsertion, cost + (set_first ? weight::kIfSetBeforeUse : 0)});
      };
      if (end > variable.token + 1) {
        offer("{0}", weight::kZeroArray);
      } else if (variable.type.rank == 0) {
        offer("0", weight::kStartAtZero);
        offer("1", weight::kStartAtOne);
      }
    }
  }

  const Code& code_;
  const Hints& hints_;
  Offers& offers_;
  const Splicer splicer_;
};

}  // namespace

void offer_statements(const Code& code, Offers& offers) { StatementEditor(code, offers).run(); }

}  // namespace grader::source::editing
