#include "grader/course/intake/notebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "grader/base/text.h"
#include "grader/course/intake/notebook_lines.h"

namespace grader::course {
namespace {

// What Jupyter supplies. A program gets only the parts that it uses.
constexpr std::string_view kDisplayHelper = R"(def display(*values, **options):
    for value in values:
        print(value)

)";
constexpr std::string_view kCaptureHelper = R"(class _Capture:
    def __enter__(self):
        import contextlib, io
        self.text = io.StringIO()
        self.redirection = contextlib.redirect_stdout(self.text)
        self.redirection.__enter__()
        return self
    def __exit__(self, *error):
        self.redirection.__exit__(*error)
        self.stdout = self.text.getvalue()
    def show(self):
        print(self.stdout, end="")
    __call__ = show

)";

// "%run -i a.py" has the name "run", the option "-i" and the operand "a.py".
struct Magic {
  explicit Magic(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of('%'), line.size()));
    name = line.substr(0, line.find_first_of(" \t"));
    rest = trim(line.substr(name.size()));
    std::istringstream words(rest);
    for (std::string word;
         words >> std::ws >> std::quoted(word, words.peek() == '\'' ? '\'' : '"');) {
      if (word.starts_with('-')) {
        options.push_back(word);
      } else if (operand.empty()) {
        operand = word;
      }
    }
  }

  // A path that leads out of the notebook's folder, such as Colab's /content/a.py, keeps its end.
  fs::path file() const {
    const fs::path path = fs::path(operand).lexically_normal();
    return path.is_absolute() || operand.find("..") != std::string::npos ? path.filename() : path;
  }

  std::string name;
  std::string rest;
  std::vector<std::string> options;
  std::string operand;
};

// Without the blank lines at its start, and the indentation of its first line.
std::string dedented_cell(std::string_view text) {
  std::string kept;
  std::string_view indent;
  for (const std::string_view line : split_lines(text)) {
    if (kept.empty() && trim(line).empty()) continue;
    if (kept.empty()) indent = line.substr(0, line.find_first_not_of(" \t"));
    kept.append(line.substr(line.starts_with(indent) ? indent.size() : 0)) += '\n';
  }
  return kept;
}

// JSON's strings are Python's too.
std::string python_literal(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool writes_output(const CellLine& line) {
  const std::vector<std::string> words = python_words(line.bare);
  return !contains(words, "stderr") && std::ranges::any_of(words, [](const std::string& word) {
    return contains({"print", "pprint", "display", "stdout"}, word);
  });
}

// Turns IPython's cells into one Python program.
class NotebookScript {
 public:
  NotebookScript(const std::function<bool(const fs::path&)>& is_code, const FileBeside& beside)
      : is_code_(is_code), beside_(beside) {}

  // Where code goes. Only a cell's own outermost code can have its value shown.
  struct Place {
    std::string indent;
    bool captured = false;
    int depth = 0;

    Place within(std::string_view more) const {
      return {indent + std::string(more), captured, depth + 1};
    }
  };

  void add_cell(std::string_view source, const Place& place) {
    if (place.depth > kDeepest) return;
    const std::string text = dedented_cell(source);
    if (text.starts_with("%%")) {
      const size_t end = text.find('\n');
      return add_cell_magic(Magic(text.substr(0, end)), text.substr(end + 1), place);
    }
    // A cell of one line may leave out the percent sign.
    const std::vector<CellLine> lines = cell_lines(text);
    if (lines.size() == 1 &&
        (text.starts_with("pip install ") || text.starts_with("conda install ")))
      return;
    add_lines(lines, place);
    if (candidate_) shown_ = candidate_;
  }

  FoundCode finish() {
    if (!has_code_) return {.written = std::move(written_)};
    for (const auto& [name, text] : written_)
      prints_ |= name.extension() == ".py" && imported_.contains(name.stem()) &&
                 std::ranges::any_of(cell_lines(text), writes_output);
    if (shown_ && !prints_) {
      body_.insert(*shown_, "_value = ");
      body_ += "if _value is not None:\n    print(_value)\n";
    }
    return {".py",
            fmt::format("{}{}{}{}", futures_, displays_ ? kDisplayHelper : "",
                        captures_ ? kCaptureHelper : "", body_),
            std::move(written_)};
  }

 private:
  // Magics can nest, and each %run copies a file.
  static constexpr int kDeepest = 20;
  static constexpr size_t kMostCopied = 16 << 20;

  void add_cell_magic(const Magic& magic, const std::string& body, const Place& place) {
    if (magic.name == "time" ||
        (magic.name == "capture" && contains(magic.options, "--no-stdout"))) {
      add_cell(body, place.within(""));
    } else if (magic.name == "capture") {
      captures_ = true;
      emit(place.indent,
           fmt::format("with _Capture(){}:", magic.operand.empty() ? "" : " as " + magic.operand));
      Place inner = place.within("    ");
      inner.captured = true;
      emit(inner.indent, "pass");
      add_cell(body, inner);
    } else if ((magic.name == "writefile" || magic.name == "file") && magic.file().has_filename()) {
      const bool appends = contains(magic.options, "-a") || contains(magic.options, "--append");
      if (is_code_(magic.file())) {
        std::string& text = written_[magic.file()];
        text = appends ? text + body : body;
        return;
      }
      emit(place.indent,
           fmt::format("with open({}, '{}', encoding='utf-8') as _file: _file.write({})",
                       python_literal(magic.file()), appends ? 'a' : 'w', python_literal(body)));
    }
  }

  void add_lines(const std::vector<CellLine>& lines, const Place& place) {
    for (const CellLine& line : lines) {
      if (!line.is_blank()) candidate_.reset();
      if (!line.escape.empty()) {
        add_escape(line, place);
      } else if (trim(line.bare).ends_with('?')) {
        emit_nothing(place.indent + line.indent);
      } else {
        add_python(line, place);
      }
    }
  }

  void add_escape(const CellLine& line, const Place& place) {
    const Magic magic(line.escape);
    const Place inner = place.within(line.indent);
    if (magic.name == "time" && place.depth < kDeepest && !trim(line.code + magic.rest).empty()) {
      add_lines(cell_lines(line.code + magic.rest), inner);
    } else if (!line.code.empty()) {
      emit(inner.indent, line.code + (line.escape[0] == '!' ? "[]" : "None"));
    } else if (const auto script = magic.name == "run" ? script_for(magic) : std::nullopt;
               script && place.depth < kDeepest) {
      // The script's exit does not end the notebook.
      emit(inner.indent, "try:");
      emit(inner.indent, "    pass");
      for (const CellLine& own : cell_lines(*script)) add_python(own, inner.within("    "));
      emit(inner.indent, "except SystemExit:");
      emit(inner.indent, "    pass");
    } else {
      emit_nothing(inner.indent);
    }
  }

  std::optional<std::string> script_for(const Magic& run) {
    fs::path name = run.file();
    if (!name.has_extension()) name += ".py";
    if (name.extension() != ".py" || copied_ > kMostCopied) return std::nullopt;
    std::optional<std::string> text;
    if (written_.contains(name)) {
      text = written_.at(name);
    } else if (beside_) {
      text = beside_(name);
    }
    if (text) copied_ += text->size();
    return text;
  }

  void add_python(const CellLine& line, const Place& place) {
    const std::string indent = place.indent + line.indent;
    if (line.is_blank()) return emit(line.code.empty() ? "" : indent, line.code);
    const std::vector<std::string> words = python_words(line.bare);
    if (line.bare.starts_with("from IPython.display import")) return emit_nothing(indent);
    if (line.bare.starts_with("from __future__ import")) {
      futures_ += line.code + '\n';
      return emit_nothing(indent);
    }
    if (contains(words, "import")) imported_.insert(words.begin(), words.end());
    has_code_ = true;
    displays_ |= contains(words, "display");
    prints_ |= !place.captured && writes_output(line);
    if (const size_t start = line.shown_expression(); indent.empty() && start != std::string::npos)
      candidate_ = body_.size() + start;
    emit(indent, line.code + line.escape);
  }

  void emit(std::string_view indent, std::string_view code) {
    body_ += fmt::format("{}{}\n", indent, code);
  }

  // A block must not be left empty.
  void emit_nothing(const std::string& indent) {
    if (!indent.empty()) emit(indent, "pass");
  }

  const std::function<bool(const fs::path&)>& is_code_;
  const FileBeside& beside_;
  std::map<fs::path, std::string> written_;
  std::set<std::string> imported_;
  std::string futures_;
  std::string body_;
  // Places in `body_`: of the latest statement if it is an expression, and of the last such
  // statement to end a cell.
  std::optional<size_t> candidate_;
  std::optional<size_t> shown_;
  size_t copied_ = 0;
  bool has_code_ = false;
  bool prints_ = false;
  bool displays_ = false;
  bool captures_ = false;
};

// Other kernels have magics of their own, which are left out.
std::string foreign_cell(std::string_view text) {
  std::string code;
  if (text.starts_with("%%") && !text.starts_with("%%time")) return code;
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with('%') && !line.starts_with('!')) code.append(line) += '\n';
  }
  return code;
}

}  // namespace

FoundCode notebook_code(std::string_view json, const std::function<bool(const fs::path&)>& is_code,
                        const FileBeside& beside) {
  using Json = nlohmann::json;
  try {
    const Json notebook = Json::parse(json);
    FoundCode found{
        notebook.value(Json::json_pointer("/metadata/language_info/file_extension"), ".py")};
    NotebookScript script(is_code, beside);
    for (const Json& cell : notebook.at("cells")) {
      if (cell.at("cell_type") != "code") continue;
      const Json& source = cell.at("source");
      const std::string text =
          with_replaced(source.is_string() ? source.get<std::string>()
                                           : join(source.get<std::vector<std::string>>(), ""),
                        "\r\n", "\n");
      if (found.extension == ".py") {
        script.add_cell(text, {});
      } else {
        found.text += foreign_cell(text);
      }
    }
    return found.extension == ".py" ? script.finish() : found;
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace grader::course
