#include "grader/program/staging.h"

#include <algorithm>
#include <fstream>

#include "grader/base/encoding.h"
#include "grader/base/hash.h"
#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/program/driver.h"
#include "grader/program/java_source.h"
#include "grader/program/symbols.h"

namespace grader::program {
namespace {

using Family = Language::Family;

constexpr std::string_view kElfMagic = "\177ELF";

bool begins_with(const fs::path& file, std::string_view magic) {
  std::error_code ignored;
  std::string start(magic.size(), '\0');
  if (fs::is_regular_file(file, ignored)) std::ifstream(file).read(start.data(), std::ssize(start));
  return start == magic;
}

// A "# coding: cp949" line would make Python misread the text, which is UTF-8 by now.
void drop_coding_line(std::string& text) {
  const auto lines = split_lines(text);
  for (size_t i = 0; i < std::min<size_t>(lines.size(), 2); ++i) {
    if (trim(lines[i]).starts_with('#') && mentions(lines[i], {"coding:", "coding="})) {
      std::fill_n(text.begin() + (lines[i].data() - text.data()), lines[i].size(), '#');
    }
  }
}

std::string clean_text(std::string_view bytes, const Language& language) {
  std::string text = decode_text(bytes);
  if (language.family == Family::kPython) drop_coding_line(text);
  return text;
}

void name_java_program(std::string_view text, StagedSource& staged) {
  const JavaLayout layout = java_layout(text);
  staged.main_file = layout.file_stem + ".java";
  staged.main_class = layout.main_class;
  if (layout.main_class.empty()) {
    staged.refusal =
        phrase("The program has no main method: public static void main(String[] args).");
  } else if (layout.main_class != "Main") {
    staged.notes.push_back(
        {"class-not-main",
         phrase("The program starts in {}. The real judge needs a class named Main and no package "
                "line.",
                layout.main_class)});
  }
}

void stage_executable(const fs::path& file, StagedSource& staged) {
  staged.main_file = "Main";
  const std::string& bytes = staged.files["Main"] = read_file(file);
  if (!bytes.starts_with(kElfMagic) && !bytes.starts_with("#!")) {
    staged.refusal = phrase("The file is not a Linux executable.");
  }
}

// PyPy takes what a problem has for Python.
std::string rules_key(const Language& language) {
  return language.family == Family::kPython ? "python" : language.name;
}

Phrase wrong_language(const BuildRules& rules) {
  Words names;
  for (const auto& [name, file] : rules.drivers) names.push_back(name);
  return phrase("This exercise takes only these languages: {}.", join(names, ", "));
}

void stage_text(const Source& source, const Language& language, StagedSource& staged) {
  const fs::path& file = source.file;
  std::string text = clean_text(source.text ? *source.text : read_file(file), language);
  // Under its own name, a Python file such as queue.py would hide a standard module.
  const std::string extension = language.extensions.empty() ? "" : language.extensions[0];
  const bool keeps_extension = language.takes(file) && !language.is_c_or_cpp();
  staged.main_file = "Main" + (keeps_extension ? lower_case(file.extension().string()) : extension);
  if (trim(text).empty()) {
    staged.refusal = phrase("The file is empty.");
  } else if (text.starts_with(kElfMagic) || text.starts_with("PK\3\4")) {
    staged.refusal = phrase("The file is a compiled program or an archive, not source code.");
  } else if (const fs::path driver = driver_for(source.rules, language); !driver.empty()) {
    staged.main_file = solution_name(text, lower_case(driver.extension().string()), language);
  } else if (language.family == Family::kJava) {
    name_java_program(text, staged);
  }
  staged.files[staged.main_file] = std::move(text);
}

void stage_file(const fs::path& file, const fs::path& name, const Source& source,
                const Language& language, StagedSource& staged) {
  const auto ruled = source.rules.extensions.find(file.extension());
  const bool is_source = ruled == source.rules.extensions.end() ? language.takes(file)
                                                                : ruled->second == language.name;
  const bool is_text = is_source || is_header(name);
  if (is_source && !staged.files.contains(name)) staged.sources.push_back("./" + name.string());
  const std::string bytes = read_file(file);
  staged.files[name] = is_text ? clean_text(bytes, language) : bytes;
}

// javac wants a public class in a file of its name.
fs::path name_to_compile(const fs::path& file, fs::path name, const Language& language) {
  if (language.family != Family::kJava || !language.takes(file)) return name;
  const JavaLayout layout = java_layout(decode_text(read_file(file)));
  return layout.has_public_class ? name.replace_filename(layout.file_stem + ".java") : name;
}

// `#pragma once` may not see that a header under two names is one, so a guard takes its place.
void guard_twins(const fs::path& first, const fs::path& second, StagedSource& staged) {
  constexpr std::string_view kOnce = "#pragma once";
  std::string& text = staged.files.at(first);
  if (mentions(text, {kOnce})) {
    const std::string guard = "GRADER_ONCE_" + sha256(text).substr(0, 8);
    text = fmt::format("#ifndef {0}\n#define {0}\n#line 1\n{1}\n#endif\n", guard,
                       with_replaced(text, kOnce, ""));
  }
  staged.files.at(second) = text;
}

void stage_companions(const Source& source, const Language& language, StagedSource& staged) {
  std::map<fs::path, fs::path> first_names{{source.file, staged.main_file}};
  for (const auto& [known, file] : companions_by_name(source)) {
    const auto first = first_names.find(file);
    fs::path name = name_to_compile(file, known, language);
    if (first != first_names.end() && (staged.files.contains(name) || !staged.refusal.empty()))
      continue;
    while (staged.files.contains(name)) name.replace_filename("_" + name.filename().string());
    if (first == first_names.end()) {
      first_names[file] = name;
      stage_file(file, name, source, language, staged);
    } else {
      staged.files[name] = staged.files.at(first->second);
      if (language.is_c_or_cpp()) guard_twins(first->second, name, staged);
    }
  }
}

void stage_driver(const BuildRules& rules, const Language& language, StagedSource& staged) {
  const fs::path file = driver_for(rules, language);
  if (file.empty() || !staged.refusal.empty()) return;
  DriverTexts driver{lower_case(file.extension().string()), clean_text(read_file(file), language)};
  for (const auto& [name, part] : rules.files_of_driver(rules_key(language)))
    driver.files[name_to_compile(part, name, language)] = clean_text(read_file(part), language);
  add_driver(std::move(driver), language, staged);
}

// A source that another includes is compiled as part of that one.
void drop_included_sources(StagedSource& staged) {
  if (staged.sources.size() < 2) return;
  std::set<fs::path> included;
  for (const auto& [name, text] : staged.files) {
    if (!is_native(syntax_of(name))) continue;
    for (const Import& import : read_symbols(text, Syntax::kCpp).imports)
      included.insert((fs::path(name).parent_path() / import.paths[0]).lexically_normal());
  }
  std::erase_if(staged.sources, [&](const std::string& name) {
    return name != staged.entry_file() && included.contains(fs::path(name).lexically_normal());
  });
}

// Moves the program down into folders, so that the files that it knows as ../NAME fit above it.
void make_room_above(StagedSource& staged) {
  ptrdiff_t depth = 0;
  for (const auto& [name, text] : staged.files)
    depth = std::max(depth, std::ranges::count(fs::path(name), ".."));
  if (depth == 0) return;
  while (depth-- > 0) staged.folder += kInnerFolder;
  const auto moved = [&](const std::string& name) {
    return fs::path(staged.folder + name).lexically_normal().string();
  };
  std::map<std::string, std::string> files;
  for (auto& [name, text] : staged.files) files[moved(name)] = std::move(text);
  staged.files = std::move(files);
  for (std::string& name : staged.sources)
    name = name.starts_with("./") ? "./" + moved(name) : moved(name);
  for (std::string* name : {&staged.main_file, &staged.driver_file, &staged.loader_file}) {
    if (!name->empty()) *name = moved(*name);
  }
}

// Empty if the problem adds no files to programs in this language.
fs::path included_folder(const BuildRules& rules, const Language& language) {
  for (const std::string& key : {rules_key(language), std::string()}) {
    if (rules.included.contains(key)) return rules.included.at(key);
  }
  return {};
}

// The file among them that programs then start in, if there is one. A linker finds it by itself.
fs::path included_entry(const fs::path& folder, const Language& language) {
  std::vector<fs::path> files = visible_files_within(folder);
  std::ranges::stable_sort(files, {},
                           [](const fs::path& file) { return std::ranges::distance(file); });
  for (const fs::path& file : files) {
    const std::string stem = lower_case(file.stem().string());
    // A Python package's __main__ is its own.
    const bool starts = stem == "main" || (stem == "__main__" && file.parent_path() == folder);
    if (!language.is_c_or_cpp() && language.takes(file) && starts) return file;
  }
  return {};
}

// They replace the program's files of the same names. A main file among them calls the program,
// which therefore keeps its own name.
void stage_included(const Source& source, const Language& language, StagedSource& staged) {
  const fs::path folder = included_folder(source.rules, language);
  if (folder.empty() || language.family == Family::kExecutable ||
      !staged.files.contains(staged.main_file))
    return;
  const fs::path entry = included_entry(folder, language);
  if (!entry.empty()) {
    const bool java = language.family == Family::kJava;
    auto own = staged.files.extract(staged.main_file);
    const JavaLayout layout = java ? java_layout(own.mapped()) : JavaLayout();
    own.key() =
        layout.has_public_class ? layout.file_stem + ".java" : source.file.filename().string();
    if (own.key() == entry.filename()) own.key() = "solution" + entry.extension().string();
    staged.sources.front() = "./" + (staged.main_file = own.key());
    staged.files.insert(std::move(own));
    staged.driver_file = entry.lexically_relative(folder);
    if (java) {
      staged.main_class = java_layout(read_file(entry)).main_class;
      staged.refusal = {};
      staged.notes.clear();
    }
  }
  for (const fs::path& file : visible_files_within(folder))
    stage_file(file, file.lexically_relative(folder), source, language, staged);
  // Some compilers, such as Rust's, are given only the file that the program starts in.
  if (!entry.empty() && !language.dialect())
    std::ranges::iter_swap(staged.sources.begin(),
                           std::ranges::find(staged.sources, "./" + staged.driver_file));
}

StagedSource stage_scripts(const Source& source, const Language& language) {
  StagedSource staged{.main_file = source.file.filename(), .driver_file = "run", .scripted = true};
  staged.files[staged.main_file] = read_file(source.file);
  stage_companions(source, language, staged);
  return staged;
}

// Lets thread pools work; see the asset.
void stage_python_start_up(StagedSource& staged) {
  const auto pools = [](const auto& file) { return mentions(file.second, {"multiprocessing"}); };
  if (std::ranges::none_of(staged.files, pools)) return;
  const std::string name(kPythonStartUp);
  staged.files.emplace(name, resource("grader/program/assets/" + name));
}

// kotlinc makes a jar that cannot be started, and does not complain.
bool lacks_kotlin_main(const StagedSource& staged) {
  return staged.main_file.ends_with(".kt") &&
         std::ranges::none_of(staged.files,
                              [](const auto& file) { return mentions(file.second, {"main"}); });
}

enum class FileRole { kNone, kInput, kOutput };

// What a string seems to be for, if it is a relative path to a file of test data.
FileRole role_of_file(const std::string& literal) {
  const std::string name = lower_case(literal);
  if (name.size() >= 100 || name.starts_with('/') || printable(name) != name ||
      mentions(name, {"\n", "..", "\\", ":", "%", "{", "(", ".txt/", ".in/", ".out/", ".ans/"})) {
    return FileRole::kNone;
  }
  const fs::path kind = fs::path(name).extension();
  const std::string stem = fs::path(name).stem();
  if (kind == ".in") return FileRole::kInput;
  if (kind == ".out" || kind == ".ans") return FileRole::kOutput;
  if (kind != ".txt" || mentions(stem, {"log"})) return FileRole::kNone;
  return mentions(stem, {"out", "ans", "result"}) ? FileRole::kOutput : FileRole::kInput;
}

Words files_named(std::string_view text, FileRole role, const std::string& usual) {
  constexpr size_t kMostNames = 8;
  constexpr std::string_view kQuotes = "\"'`";
  Words names;
  if (mentions(text, {usual})) names.push_back(usual);
  for (size_t open = text.find_first_of(kQuotes); open != text.npos && names.size() < kMostNames;) {
    const size_t close = text.find_first_of(kQuotes, open + 1);
    if (close == text.npos) break;
    const std::string literal(text.substr(open + 1, close - open - 1));
    if (role_of_file(literal) == role) {
      const std::string name = fs::path(literal).lexically_normal();
      if (!contains(names, name)) names.push_back(name);
    }
    open = close;
  }
  // The name may be put together as the program runs.
  if (names.empty() && mentions(text, {".txt"})) names.push_back(usual);
  return names;
}

}  // namespace

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [text](std::string_view part) { return text.find(part) != text.npos; });
}

StagedSource stage_source(const Source& source, const Language& language, int64_t most_kb) {
  if (source.scripted) return stage_scripts(source, language);
  StagedSource staged;
  std::error_code unreadable;
  const uintmax_t size = fs::file_size(source.file, unreadable);
  if (language.family == Family::kExecutable) {
    stage_executable(source.file, staged);
  } else if (!unreadable && size > static_cast<uintmax_t>(most_kb) * 1024) {
    staged.refusal = phrase("The file has {} bytes, over the limit of {} KB.", with_commas(size),
                            with_commas(most_kb));
  } else {
    stage_text(source, language, staged);
  }
  staged.sources = {staged.main_file};
  if (!source.rules.drivers.empty() && driver_for(source.rules, language).empty())
    staged.refusal = wrong_language(source.rules);
  if (const auto flags = source.rules.flags.find(language.name); flags != source.rules.flags.end())
    staged.flags = flags->second;
  if (source.rules.standards.contains(language.name))
    staged.standard = source.rules.standards.at(language.name);
  stage_companions(source, language, staged);
  stage_driver(source.rules, language, staged);
  stage_included(source, language, staged);
  if (language.is_c_or_cpp()) drop_included_sources(staged);
  make_room_above(staged);
  if (language.family == Family::kPython) stage_python_start_up(staged);
  if (staged.refusal.empty() && lacks_kotlin_main(staged)) staged.refusal = no_main_function();
  return staged;
}

fs::path driver_for(const BuildRules& rules, const Language& language) {
  for (const auto& [name, file] : rules.drivers) {
    if (language.takes(file)) return file;
  }
  return {};
}

NamedFiles companions_by_name(const Source& source) {
  NamedFiles names = source.known_as;
  const fs::path base = fs::absolute(source.file).lexically_normal().parent_path();
  for (const fs::path& file : source.companions) {
    const auto is_it = [&](const auto& known) { return known.second == file; };
    if (std::ranges::any_of(source.known_as, is_it)) continue;
    fs::path name = fs::absolute(file).lexically_normal().lexically_relative(base);
    if (name.empty() || *name.begin() == "..") name = file.filename();
    while (names.contains(name)) name.replace_filename("_" + name.filename().string());
    names[name] = file;
  }
  return names;
}

bool is_compiled_program(const fs::path& file) { return begins_with(file, kElfMagic); }

bool is_script(const fs::path& file) { return begins_with(file, "#!"); }

Words input_files_named(std::string_view text) {
  return files_named(text, FileRole::kInput, "input.txt");
}

Words output_files_named(std::string_view text) {
  return files_named(text, FileRole::kOutput, "output.txt");
}

}  // namespace grader::program
