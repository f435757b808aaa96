#include <algorithm>
#include <map>

#include "grader/base/text.h"
#include "grader/program/symbols.h"

namespace grader::program {
namespace {

class PythonReader {
 public:
  explicit PythonReader(std::string_view text)
      : text_(text), tokens_(source::tokenise(text, source::Dialect::kPython)) {}

  Symbols read() {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (!tokens_.is_name(at)) continue;
      symbols_.words.insert(tokens_.word(at));
      if (tokens_[at - 1].is(".")) attributes_[tokens_[at - 2].text].insert(tokens_.word(at));
    }
    for (size_t at = 0; at < tokens_.size();) at = read_line(at);
    return std::move(symbols_);
  }

 private:
  // `path` has no extension. Each package on the way to it is imported too.
  void add_module(const std::string& path, bool from_root, bool strict, Names members) {
    constexpr size_t kLongest = 200;
    if (path.size() > kLongest) return;
    for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
      symbols_.imports.push_back({{path.substr(0, slash) + "/__init__.py"}, from_root, true});
    symbols_.imports.push_back(
        {{path + "/__init__.py", path + ".py"}, from_root, strict, std::move(members)});
  }

  Names attributes_of(size_t name) const {
    const auto found = attributes_.find(tokens_[name].text);
    return found == attributes_.end() ? Names() : found->second;
  }

  size_t read_import(size_t at) {
    do {
      const std::string module = tokens_.dotted(++at);
      if (tokens_[at].is("as")) at += 2;
      add_module(with_replaced(module, ".", "/"), true, false, attributes_of(at - 1));
    } while (tokens_[at].is(","));
    return at - 1;
  }

  size_t read_from(size_t start) {
    size_t at = start + 1;
    size_t dots = 0;
    while (tokens_[at].is(".") || tokens_[at].is("...")) dots += tokens_[at++].text.size();
    std::string path = dots == 0 ? "" : ".";
    for (size_t up = 1; up < dots; ++up) path += "/..";
    if (tokens_.is_name(at))
      path += (dots == 0 ? "" : "/") + with_replaced(tokens_.dotted(at), ".", "/");
    if (!tokens_[at].is("import")) return at - 1;
    Names members;
    if (tokens_[at + 1].is("*")) members = symbols_.words;
    if (tokens_[at + 1].is("(")) ++at;
    while (tokens_.is_name(++at)) {
      const std::string member = tokens_.word(at);
      if (tokens_[at + 1].is("as")) at += 2;
      members.insert(member);
      symbols_.declares.insert(tokens_.word(at));
      add_module(fs::path(path) / member, dots == 0, true, attributes_of(at));
      if (!tokens_[++at].is(",")) break;
    }
    add_module(path, dots == 0, false, std::move(members));
    return at - 1;
  }

  // Returns where the next line starts.
  size_t read_line(size_t first) {
    size_t end = first;
    do {
      end = tokens_.closer(end) + 1;
    } while (end < tokens_.size() && !tokens_[end].starts_line);
    const size_t head = first + (tokens_[first].is("async") ? 1 : 0);
    const bool is_definition = tokens_[head].is("def") || tokens_[head].is("class");
    const size_t begin = tokens_[first].begin;
    const size_t indent = begin == 0 ? 0 : begin - (text_.rfind('\n', begin - 1) + 1);
    if (indent <= quiet_indent_) quiet_indent_ = source::kNone;
    const bool outermost = quiet_indent_ == source::kNone;
    const bool guard = tokens_[first].is("if") && tokens_[first + 1].is("__name__");
    if (outermost && (is_definition || guard)) quiet_indent_ = indent;
    if (is_definition) {
      (tokens_[head].is("def") ? symbols_.functions : symbols_.types)
          .insert(tokens_.word(head + 1));
      if (outermost) symbols_.defines.insert(tokens_.word(head + 1));
    }
    size_t after = first;
    bool acts = outermost && tokens_.is_name(first) && !tokens_.dotted(after).starts_with("sys.") &&
                tokens_[after].is("(");
    for (after = first; outermost && tokens_.is_name(after); after += 2) {
      if (!contains({"=", ",", ":"}, tokens_[after + 1].text)) break;
      symbols_.defines.insert(tokens_.word(after));
    }
    for (size_t at = first; at < end; ++at) {
      acts |= contains({"input", "print", "stdin", "stdout"}, tokens_[at].text);
      if (tokens_[at].is("from")) {
        at = read_from(at);
      } else if (tokens_[at].is("import")) {
        at = read_import(at);
      }
    }
    symbols_.starts |= acts || guard;
    symbols_.runs_on_import |= acts && quiet_indent_ == source::kNone;
    return end;
  }

  const std::string_view text_;
  const TokenRow tokens_;
  // The names that follow each name and a dot.
  std::map<std::string_view, Names> attributes_;
  // Lines indented further than this do not run on import.
  size_t quiet_indent_ = source::kNone;
  Symbols symbols_;
};

}  // namespace

Symbols python_symbols(std::string_view text) { return PythonReader(text).read(); }

}  // namespace grader::program
