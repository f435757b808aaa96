#include "grader/program/program_files.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/program/linker.h"

namespace grader::program {
namespace {

Source linked_source(const PoolFile& entry, const LinkedFiles& files) {
  Source source{.file = entry.copy};
  for (const auto& [name, file] : files) {
    source.known_as[name] = file->copy;
    if (file != &entry && std::ranges::count(source.companions, file->copy) == 0)
      source.companions.push_back(file->copy);
  }
  return source;
}

fs::path path_on_disk(const fs::path& file) { return fs::absolute(file).lexically_normal(); }

// The name by which a driver asks for a submission.
bool is_solution_name(const fs::path& file) {
  return lower_case(file.stem().string()) == "solution" && !is_header(file);
}

// So that is_leap and isLeap are the same.
Names folded(const Names& names) {
  Names result;
  for (const std::string& name : names) result.insert(lower_case(with_replaced(name, "_", "")));
  return result;
}

Names folded_among(const Names& names, const Names& among) {
  Names result = folded(names);
  std::erase_if(result, [&](const std::string& name) { return !among.contains(name); });
  return result;
}

bool same_words(std::string_view one, std::string_view other) {
  return split_tokens(one) == split_tokens(other);
}

}  // namespace

Source program_on_disk(const fs::path& file, const Toolchain& toolchain, const fs::path& root) {
  DiskPool pool;
  const PoolFile* entry = toolchain.language_of(file) ? pool.at(path_on_disk(file)) : nullptr;
  if (entry == nullptr || toolchain.is_pasted(file)) return {.file = file};
  Source source = linked_source(
      *entry,
      link_program(*entry, pool, {.root = root.empty() ? root : path_on_disk(root)}).front());
  for (auto& [name, known] : source.known_as) {
    if (known == source.file) known = file;
  }
  source.file = file;
  return source;
}

std::map<std::string, NamedFiles> files_of_drivers(const BuildRules& rules,
                                                   const std::vector<fs::path>& vouched) {
  DiskPool pool;
  std::map<std::string, const PoolFile*> drivers;
  Names called;
  for (const auto& [language, file] : rules.drivers) {
    if (const PoolFile* driver = pool.at(path_on_disk(file))) {
      drivers[language] = driver;
      called.merge(folded(driver->symbols().words));
    }
  }
  called.erase("main");
  const PoolFile* reference =
      rules.reference.empty() ? nullptr : pool.at(path_on_disk(rules.reference));
  const Symbols answer = reference == nullptr ? Symbols() : reference->symbols();
  const Names functions = folded_among(answer.functions, called);
  const Names types = folded_among(answer.types, called);
  const auto may_be_solution = [&](const PoolFile& file) {
    if (&file == reference || is_solution_name(file.name)) return true;
    if (reference == nullptr) {
      const auto is_it = [&](const fs::path& path) { return path_on_disk(path) == file.name; };
      return !is_header(file.name) && file.syntax != Syntax::kPython &&
             std::ranges::none_of(vouched, is_it);
    }
    return overlap(folded(file.symbols().functions), functions) ||
           (file.syntax == reference->syntax && overlap(folded(file.symbols().types), types));
  };
  const LinkOptions options{.is_barred = may_be_solution};
  std::map<std::string, NamedFiles> files;
  for (const auto& [language, driver] : drivers) {
    const std::vector<LinkedFiles> linked = link_program(*driver, pool, options);
    for (const auto& [name, file] : linked.front()) {
      if (file != driver) files[language][name] = file->copy;
    }
  }
  return files;
}

struct OwnFiles::State {
  // A driver and its files.
  struct Kit {
    // The imports are those that a submission must supply.
    Symbols symbols;
    // What the driver uses of a submission, and perhaps of the library.
    Names needs;
    std::vector<std::string> texts;
  };

  State(std::vector<PoolFile> files, const Toolchain& tools)
      : pool(std::move(files)), toolchain(tools) {}

  static Kit read_kit(const fs::path& file, const NamedFiles& files);
  // Null if there is no driver in the file's language.
  const Kit* kit_for(const PoolFile& file, const BuildRules& rules);
  const Kit& kit_of(const std::string& language, const BuildRules& rules);
  bool is_from_kit(const PoolFile& file, const BuildRules& rules);

  ListedPool pool;
  const Toolchain& toolchain;
  std::map<std::string, Kit> kits;
};

OwnFiles::State::Kit OwnFiles::State::read_kit(const fs::path& file, const NamedFiles& files) {
  const PoolFile driver(file, file);
  Kit kit{.texts = {driver.text()}};
  merge_symbols(driver.symbols(), kit.symbols);
  for (const auto& [name, path] : files) {
    const PoolFile part(path, path);
    merge_symbols(part.symbols(), kit.symbols);
    kit.texts.push_back(part.text());
  }
  for (const Import& import : driver.symbols().imports) {
    const std::string& path = import.paths.back();
    if (is_solution_name(path) && !import.strict) {
      kit.needs.insert(import.members.begin(), import.members.end());
    } else if (!files.contains(path)) {
      kit.symbols.imports.push_back(import);
    }
  }
  if (driver.syntax == Syntax::kPython) return kit;
  kit.needs = kit.symbols.words;
  std::erase_if(kit.needs, [&](const std::string& word) {
    return kit.symbols.functions.contains(word) || kit.symbols.types.contains(word);
  });
  return kit;
}

const OwnFiles::State::Kit& OwnFiles::State::kit_of(const std::string& language,
                                                    const BuildRules& rules) {
  const std::string& driver = rules.drivers.at(language);
  if (!kits.contains(driver)) kits[driver] = read_kit(driver, rules.files_of_driver(language));
  return kits.at(driver);
}

const OwnFiles::State::Kit* OwnFiles::State::kit_for(const PoolFile& file,
                                                     const BuildRules& rules) {
  const std::string language = toolchain.language_of(file.copy).value_or("");
  return rules.drivers.contains(language) ? &kit_of(language, rules) : nullptr;
}

bool OwnFiles::State::is_from_kit(const PoolFile& file, const BuildRules& rules) {
  if (rules.drivers.empty() || file.syntax == Syntax::kOther) return false;
  const std::string text = file.text();
  return std::ranges::any_of(rules.drivers, [&](const auto& driver) {
    return std::ranges::any_of(kit_of(driver.first, rules).texts,
                               [&](const std::string& other) { return same_words(text, other); });
  });
}

OwnFiles::OwnFiles(std::vector<File> files, const Toolchain& toolchain) {
  std::vector<PoolFile> listed;
  listed.reserve(files.size());
  for (File& file : files) {
    // It may be given without the folder, which a platform does not rename.
    if (!file.former_name.empty() && !file.former_name.has_parent_path())
      file.former_name = file.name.parent_path() / file.former_name;
    listed.emplace_back(file.name.lexically_normal(), std::move(file.copy),
                        std::move(file.former_name));
  }
  state_ = std::make_shared<State>(std::move(listed), toolchain);
}

std::vector<Source> OwnFiles::programs(size_t index, const BuildRules& rules) const {
  const PoolFile& entry = state_->pool.files.at(index);
  LinkOptions options{.one_author = true};
  if (const State::Kit* kit = state_->kit_for(entry, rules)) {
    options.driver = &kit->symbols;
    options.is_barred = [&](const PoolFile& file) { return state_->is_from_kit(file, rules); };
  }
  std::vector<Source> sources;
  for (const LinkedFiles& files : link_program(entry, state_->pool, options))
    sources.emplace_back(linked_source(entry, files)).rules = rules;
  return sources;
}

bool OwnFiles::can_start(size_t index) const {
  const PoolFile& entry = state_->pool.files.at(index);
  if (is_header(entry.copy) || !state_->toolchain.language_of(entry.copy)) return false;
  if (entry.symbols().starts || !is_native(entry.syntax)) return entry.symbols().starts;
  const std::vector<LinkedFiles> included = link_program(entry, state_->pool, {.named_only = true});
  return std::ranges::any_of(included.front(), [](const auto& each) {
    return is_native(each.second->syntax) && each.second->symbols().starts;
  });
}

bool OwnFiles::serves_driver(size_t index, const BuildRules& rules) const {
  const PoolFile& file = state_->pool.files.at(index);
  const State::Kit* kit = state_->kit_for(file, rules);
  if (kit == nullptr || is_from_kit(index, rules)) return false;
  const Symbols& own = file.symbols();
  if (file.syntax != Syntax::kPython)
    return overlap(kit->needs, own.functions) || overlap(kit->needs, own.types);
  // A driver may look its function up by a string.
  return kit->needs.empty() ? !own.functions.empty() : overlap(kit->needs, own.defines);
}

bool OwnFiles::is_from_kit(size_t index, const BuildRules& rules) const {
  return state_->is_from_kit(state_->pool.files.at(index), rules);
}

}  // namespace grader::program
