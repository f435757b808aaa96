#include "grader/program/linker.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::program {
namespace {

constexpr size_t kMostVariants = 4;
constexpr size_t kMostLinkedFiles = 300;

// A program that names one of these most likely means the standard library's.
bool is_java_library_type(std::string_view name) {
  static const std::vector<std::string_view> types = split_tokens(
      "ArrayDeque ArrayList Arrays BigInteger BitSet Calendar Character Collections Comparator "
      "Date "
      "Deque Double File HashMap HashSet Integer Iterator LinkedList List Long Map Math Number "
      "Object Point PriorityQueue Queue Random Reader Rectangle Scanner Set Stack String System "
      "Timer TreeMap TreeSet Vector");
  return std::ranges::count(types, name) > 0;
}

// Python takes any file beside a program for a module, but a judge, given the program alone, takes
// the standard one. So a queue.py that solves another problem is left out.
bool is_meant_module(const Import& import, const Symbols& importer, const Symbols& module,
                     bool in_place) {
  if (overlap(import.members, module.defines)) return true;
  if (module.runs_on_import) return in_place && import.members.empty() && !importer.starts;
  return (in_place && !module.starts) || import.members.empty() ||
         overlap(import.members, module.declares);
}

// Whether a file can be staged under `name`, beside those in `taken`.
bool is_free_name(const fs::path& name, const LinkedFiles& taken) {
  constexpr size_t kLongest = 200;
  const std::string text = name.string();
  if (name.is_absolute() || text.size() > kLongest || text.find('\0') != text.npos) return false;
  // Names without an extension are the compiler's and the cache's.
  if (!name.has_extension()) return false;
  return std::ranges::none_of(taken, [&](const auto& each) {
    const std::string other = each.first.string() + "/";
    return other.starts_with(text + "/") || text.starts_with(other);
  });
}

const fs::path& original_name(const PoolFile& file) {
  return file.former_name.empty() ? file.name : file.former_name;
}

class Linker {
 public:
  Linker(const PoolFile& entry, FilePool& pool, const LinkOptions& options)
      : entry_(entry), pool_(pool), options_(options), native_(is_native(entry.syntax)) {}

  std::vector<LinkedFiles> variants() {
    Unit program = unit_of(entry_, entry_.name.filename());
    if (options_.driver != nullptr) add_driver(*options_.driver, program);
    if (options_.named_only) return {program.names};
    if (options_.one_author) complete(program, true);
    if (variants_.empty() || guessed_) complete(program, false);
    return variants_;
  }

 private:
  // A source with all that it includes or imports; or several such.
  struct Unit {
    LinkedFiles names;
    std::set<const PoolFile*> files;
    Symbols symbols;
    Names wants;
    // Called without a declaration, as C allows, and so most likely the library's.
    Names guesses;
  };

  // Where an import's paths start, given its file's name.
  fs::path import_base(const PoolFile& file, const fs::path& name) const {
    const bool has_own_folder =
        file.syntax == Syntax::kRust && &file != &entry_ && name.filename() != "mod.rs";
    return has_own_folder ? name.parent_path() / name.stem() : name.parent_path();
  }

  const PoolFile* find(const Import& import, const std::string& path, const PoolFile& importer,
                       bool in_place) const {
    const fs::path wanted = with_replaced(path, "\\", "/");
    const fs::path root = entry_.name.parent_path();
    const fs::path base = import.from_root ? root : import_base(importer, importer.name);
    const fs::path name = (base / wanted).lexically_normal();
    const PoolFile* found = in_place ? pool_.at(name) : pool_.resembling(name, import.strict);
    if (found == nullptr && in_place && native_)
      found = pool_.at((root / wanted).lexically_normal());
    if (found == nullptr && in_place && !options_.root.empty())
      found = pool_.at((options_.root / wanted).lexically_normal());
    if (found == nullptr || found == &importer || options_.is_barred(*found)) return nullptr;
    const bool meant = importer.syntax != Syntax::kPython ||
                       is_meant_module(import, importer.symbols(), found->symbols(), in_place);
    return meant ? found : nullptr;
  }

  void follow(const Import& import, const PoolFile& importer, const fs::path& name, Unit& unit) {
    const fs::path base = import.from_root ? "" : import_base(importer, name);
    for (const bool in_place : {true, false}) {
      for (const std::string& path : import.paths) {
        const PoolFile* found = find(import, path, importer, in_place);
        if (found == nullptr) continue;
        const fs::path known = (base / path).lexically_normal();
        if (unit.names.size() >= kMostLinkedFiles || !is_free_name(known, unit.names)) return;
        unit.names[known] = found;
        return add_file(*found, known, unit);
      }
    }
  }

  void add_file(const PoolFile& file, const fs::path& name, Unit& unit) {
    if (!unit.files.insert(&file).second || file.syntax == Syntax::kOther) return;
    merge_symbols(file.symbols(), unit.symbols);
    for (const Import& import : file.symbols().imports) follow(import, file, name, unit);
  }

  Unit unit_of(const PoolFile& file, const fs::path& name) {
    Unit unit;
    if (&file != &entry_) unit.names[name] = &file;
    add_file(file, name, unit);
    const Symbols& all = unit.symbols;
    for (const std::string& used : all.uses) {
      if (all.internals.contains(used)) continue;
      if (all.declares.contains(used)) {
        unit.wants.insert(used);
      } else if (file.syntax == Syntax::kC && all.calls.contains(used)) {
        unit.guesses.insert(used);
      }
    }
    // A driver's main takes the place of all others.
    if (options_.driver != nullptr) unit.symbols.exports.erase("::main");
    return unit;
  }

  void add_driver(const Symbols& driver, Unit& program) {
    if (native_) {
      for (const Import& import : driver.imports) follow(import, entry_, "", program);
      merge_symbols(driver, program.symbols);
      for (const std::string& used : driver.uses) {
        const bool outside = driver.declares.contains(used) || driver.calls.contains(used);
        if (outside && !program.symbols.internals.contains(used)) program.wants.insert(used);
      }
    } else if (entry_.syntax == Syntax::kJava) {
      // It will be moved into the program's package.
      for (const std::string& word : driver.words) {
        (driver.types.contains(word) ? program.symbols.defines : program.wants)
            .insert(qualified(entry_.symbols().package, word));
      }
    }
  }

  // The entry's folder, those of its headers, and those of the packages that it names.
  std::set<fs::path> folders_of(const Unit& program) const {
    std::set<fs::path> folders;
    for (const PoolFile* file : program.files) folders.insert(file->name.parent_path());
    fs::path root = entry_.name.parent_path();
    for ([[maybe_unused]] const fs::path& part :
         fs::path(with_replaced(entry_.symbols().package, ".", "/")))
      root = root.parent_path();
    for (const std::string& package : program.symbols.packages)
      folders.insert(root / with_replaced(package, ".", "/"));
    return folders;
  }

  std::vector<const PoolFile*> other_sources(const Unit& program) const {
    std::vector<const PoolFile*> files = pool_.near(folders_of(program));
    std::erase_if(files, [&](const PoolFile* file) {
      return file->syntax != entry_.syntax || is_header(file->copy) ||
             program.files.contains(file) || file->name == entry_.name ||
             file->name.filename().string().ends_with("_test.go");
    });
    return files;
  }

  // C keeps its layout, for the sake of relative includes.
  fs::path name_for(const PoolFile& file, const Unit& program) const {
    fs::path name = file.name.lexically_relative(entry_.name.parent_path());
    if (!native_ || name.empty()) name = file.name.filename();
    name.replace_extension(lower_case(file.copy.extension().string()));
    for (size_t number = program.names.size(); !is_free_name(name, program.names); ++number)
      name = "part" + std::to_string(number) + lower_case(file.copy.extension().string());
    return name;
  }

  // Nothing if it cannot be linked with the program.
  std::optional<Unit> fitting_unit(const PoolFile& file, const Unit& program) {
    const bool may_start = options_.one_author || entry_.syntax == Syntax::kJava;
    if ((file.symbols().starts && !may_start) || options_.is_barred(file)) return std::nullopt;
    Unit unit = unit_of(file, name_for(file, program));
    if ((unit.symbols.starts && !may_start) || unit.files.contains(&entry_) ||
        overlap(unit.symbols.exports, program.symbols.exports))
      return std::nullopt;
    return unit;
  }

  static void take(const Unit& unit, Unit& program) {
    for (const auto& [name, file] : unit.names) {
      if (is_free_name(name, program.names)) program.names[name] = file;
    }
    program.files.insert(unit.files.begin(), unit.files.end());
    merge_symbols(unit.symbols, program.symbols);
    program.wants.insert(unit.wants.begin(), unit.wants.end());
    program.guesses.insert(unit.guesses.begin(), unit.guesses.end());
  }

  static Names lacking(Names wanted, const Unit& program) {
    std::erase_if(wanted,
                  [&](const std::string& name) { return program.symbols.defines.contains(name); });
    return wanted;
  }

  static bool has_header_stem(const PoolFile& file, const Unit& program) {
    const std::string stem = lower_case(original_name(file).stem().string());
    return std::ranges::any_of(program.names, [&](const auto& each) {
      return is_header(each.first) && lower_case(each.first.stem().string()) == stem;
    });
  }

  static bool shares_header(const Unit& unit, const Unit& program) {
    return std::ranges::any_of(unit.files,
                               [&](const PoolFile* file) { return program.files.contains(file); });
  }

  // A Java class with a main may be a library with a test, or just another program.
  bool is_sure_supplier(const PoolFile& file, const Names& lacks) const {
    const Symbols& symbols = file.symbols();
    if (!overlap(symbols.defines, lacks)) return false;
    if (file.syntax != Syntax::kJava || !symbols.starts) return true;
    const std::string stem = original_name(file).stem();
    return lacks.contains(qualified(symbols.package, stem)) && !is_java_library_type(stem);
  }

  struct Supplier {
    const PoolFile* file;
    Unit unit;
    // Less is likelier.
    std::tuple<bool, bool, bool, bool, bool> rank;

    bool is_guess() const { return std::get<0>(rank); }
  };

  std::vector<Supplier> suppliers(const Unit& program, bool may_guess) {
    const Names lacks = lacking(program.wants, program);
    Names sought = may_guess ? lacking(program.guesses, program) : Names();
    sought.insert(lacks.begin(), lacks.end());
    std::vector<Supplier> found;
    if (sought.empty() || program.names.size() >= kMostLinkedFiles) return found;
    for (const PoolFile* file : other_sources(program)) {
      const Symbols& symbols = file->symbols();
      const bool sure = is_sure_supplier(*file, lacks);
      if (!sure && !(may_guess && overlap(symbols.defines, sought))) continue;
      std::optional<Unit> unit = fitting_unit(*file, program);
      if (!unit) continue;
      const bool named =
          has_header_stem(*file, program) ||
          lacks.contains(qualified(symbols.package, original_name(*file).stem().string()));
      const std::tuple rank(!sure, file->name.parent_path() != entry_.name.parent_path(), !named,
                            !shares_header(*unit, program), symbols.starts);
      found.push_back({file, std::move(*unit), rank});
    }
    std::ranges::stable_sort(found, {}, &Supplier::rank);
    return found;
  }

  // For definitions that the reader cannot see, such as those that a macro makes.
  void take_header_sharers(Unit& program) {
    if (!native_ || program.names.empty()) return;
    for (const PoolFile* file : other_sources(program)) {
      if (program.files.contains(file) || program.names.size() >= kMostLinkedFiles) continue;
      const bool lacks = !lacking(program.wants, program).empty();
      const bool named = has_header_stem(*file, program);
      if ((!lacks && !named) || file->symbols().starts) continue;
      const std::optional<Unit> unit = fitting_unit(*file, program);
      if (unit && ((lacks && named) || shares_header(*unit, program))) take(*unit, program);
    }
  }

  void complete(Unit program, bool may_guess) {
    std::vector<Supplier> found = suppliers(program, may_guess);
    if (found.empty()) {
      take_header_sharers(program);
      if (std::ranges::count(variants_, program.names) == 0) variants_.push_back(program.names);
      return;
    }
    // Only rivals of the likeliest give variants. The rest get their turn afterwards.
    const Names disputed = found.front().unit.symbols.exports;
    std::erase_if(found, [&, best = found.front().file](const Supplier& other) {
      return other.file != best && !overlap(other.unit.symbols.exports, disputed);
    });
    std::set<std::string> texts;
    for (const Supplier& supplier : found) {
      if (!texts.empty() && (!options_.one_author || ++rivals_tried_ >= kMostVariants)) return;
      if (!texts.insert(supplier.file->text()).second) continue;
      guessed_ |= supplier.is_guess();
      Unit larger = program;
      take(supplier.unit, larger);
      complete(std::move(larger), may_guess);
    }
  }

  const PoolFile& entry_;
  FilePool& pool_;
  const LinkOptions& options_;
  const bool native_;
  std::vector<LinkedFiles> variants_;
  size_t rivals_tried_ = 0;
  // A file was taken that the program may well do without.
  bool guessed_ = false;
};

}  // namespace

void merge_symbols(const Symbols& more, Symbols& all) {
  for (const auto names : {&Symbols::defines, &Symbols::declares, &Symbols::uses, &Symbols::exports,
                           &Symbols::internals, &Symbols::functions, &Symbols::types,
                           &Symbols::calls, &Symbols::words, &Symbols::packages})
    (all.*names).insert((more.*names).begin(), (more.*names).end());
  all.starts |= more.starts;
}

std::vector<LinkedFiles> link_program(const PoolFile& entry, FilePool& pool,
                                      const LinkOptions& options) {
  return Linker(entry, pool, options).variants();
}

}  // namespace grader::program
