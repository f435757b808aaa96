// Java, Kotlin, C# and Go, where the files of a package see each other without being named.

#include <algorithm>
#include <cctype>

#include "grader/base/text.h"
#include "grader/program/symbols.h"

namespace grader::program {
namespace {

class PackagedReader {
 public:
  PackagedReader(std::string_view text, Syntax syntax)
      : tokens_(source::tokenise(text, source::Dialect::kJava)), syntax_(syntax) {}

  Symbols read() {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const bool outermost = at >= block_end_;
      if (outermost && (tokens_[at].is("package") || tokens_[at].is("namespace"))) {
        symbols_.package = tokens_.dotted(++at);
        if (!tokens_[at].is("{")) --at;
      } else if (outermost && (tokens_[at].is("import") || tokens_[at].is("using"))) {
        at = read_import(at + 1) - 1;
      } else {
        read_declaration(at, outermost);
        if (outermost && tokens_.closer(at) > at) block_end_ = tokens_.closer(at);
      }
    }
    for (size_t at = 0; at < tokens_.size(); ++at) read_use(at);
    symbols_.declares = symbols_.uses;
    return std::move(symbols_);
  }

 private:
  // Whether functions and variables can stand outside a type.
  bool has_free_names() const { return syntax_ == Syntax::kKotlin || syntax_ == Syntax::kGo; }

  size_t read_import(size_t at) {
    if (syntax_ == Syntax::kGo) return at;
    if (tokens_[at].is("static")) ++at;
    const std::string name = tokens_.dotted(at);
    if (syntax_ == Syntax::kCSharp || tokens_[at].is(".")) {
      symbols_.packages.insert(name);
      open_packages_.insert(name);
    } else {
      imported_.insert(tokens_.word(at - 1));
    }
    return at;
  }

  void define(size_t name, const std::string& overload = "") {
    const std::string full = qualified(symbols_.package, tokens_[name].text);
    symbols_.defines.insert(full);
    symbols_.exports.insert(full + overload);
  }

  // Go's methods and Kotlin's extensions are known by a dot and their name.
  void read_function(size_t at, bool outermost) {
    size_t name = tokens_.closer(at + 1) + (tokens_[at + 1].is("(") ? 1 : 0);
    while (syntax_ == Syntax::kKotlin && name < std::min(tokens_.size(), at + 32) &&
           !tokens_[name + 1].is("("))
      ++name;
    if (!tokens_.is_name(name)) return;
    const std::string word = tokens_.word(name);
    symbols_.functions.insert(word);
    symbols_.starts |= word == "main";
    if (!outermost || word == "init") return;
    if (tokens_[name - 1].is(".") || tokens_[name - 1].is(")")) {
      symbols_.defines.insert("." + word);
    } else {
      define(name, syntax_ == Syntax::kGo || word == "main" ? "" : "(" + tokens_.word(name + 4));
    }
  }

  void read_declaration(size_t at, bool outermost) {
    static const Names type_words{"class",  "interface", "enum", "record",
                                  "struct", "object",    "type"};
    const std::string_view word = tokens_[at].text;
    if (tokens_[at - 1].is(".") || tokens_[at - 1].is("::")) return;
    if (type_words.contains(word) && tokens_.is_name(at + 1) && !tokens_[at + 1].starts_line &&
        (word != "object" || syntax_ == Syntax::kKotlin)) {
      symbols_.types.insert(tokens_.word(at + 1));
      if (outermost) define(at + 1);
    } else if (!has_free_names()) {
      const source::Token& next = tokens_[tokens_.closer(at + 1) + 1];
      if (tokens_.is_name(at) && tokens_[at + 1].is("(") && !tokens_[at - 1].is("new") &&
          (next.is("{") || next.is("throws") || next.is("=")))
        symbols_.functions.emplace(word);
    } else if (word == "fun" || word == "func") {
      read_function(at, outermost);
    } else if (word == "val" || word == "var" || word == "const") {
      if (outermost && tokens_.is_name(at + 1) && !tokens_[at + 1].is("val")) define(at + 1);
      const size_t end = outermost ? tokens_.closer(at + 1) : at;
      for (size_t name = at + 2; name < end; name = tokens_.closer(name) + 1) {
        if (tokens_.is_name(name) && tokens_[name].starts_line) define(name);
      }
    }
  }

  void read_use(size_t at) {
    constexpr size_t kMostPackages = 32;
    constexpr size_t kLongestName = 200;
    if (!tokens_.is_name(at)) return;
    const std::string word = tokens_.word(at);
    if (tokens_[at - 1].is(".")) {
      symbols_.words.insert(word);
      if (has_free_names()) symbols_.uses.insert("." + word);
      return;
    }
    std::string path = word;
    for (; tokens_[at + 1].is(".") && tokens_.is_name(at + 2) && path.size() < kLongestName;
         at += 2) {
      if (std::isupper(static_cast<unsigned char>(tokens_[at + 2].text[0])) != 0)
        symbols_.packages.insert(path);
      symbols_.uses.insert(path += "." + tokens_.word(at + 2));
    }
    symbols_.words.insert(word);
    if (symbols_.types.contains(word) || imported_.contains(word)) return;
    if (!symbols_.uses.insert(qualified(symbols_.package, word)).second) return;
    if (syntax_ == Syntax::kCSharp) symbols_.uses.insert(word);
    if (open_packages_.size() > kMostPackages) return;
    for (const std::string& package : open_packages_)
      symbols_.uses.insert(qualified(package, word));
  }

  const TokenRow tokens_;
  const Syntax syntax_;
  size_t block_end_ = 0;
  Names open_packages_;
  Names imported_;
  Symbols symbols_;
};

}  // namespace

Symbols packaged_symbols(std::string_view text, Syntax syntax) {
  Symbols symbols = PackagedReader(text, syntax).read();
  if (syntax == Syntax::kJava) {
    symbols.starts = symbols.functions.contains("main");
  } else {
    symbols.starts |= syntax == Syntax::kCSharp && symbols.functions.contains("Main");
    // Their compilers take only one start, whatever its package.
    if (symbols.starts) symbols.exports.insert("main");
  }
  return symbols;
}

}  // namespace grader::program
