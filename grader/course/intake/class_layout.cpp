#include "grader/course/intake/class_layout.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.h"
#include "grader/course/intake/found_code.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

using Entries = std::vector<const FileEntry*>;

// A file or folder at some depth, with everything below it.
struct LayoutItem {
  std::string name;
  bool folder = false;
  Entries entries;

  std::string stem() const { return folder ? name : name_stem(name); }
};

std::vector<LayoutItem> items_at(const Entries& entries, size_t depth) {
  std::map<std::string, LayoutItem> by_name;
  for (const FileEntry* entry : entries) {
    if (entry->parts.size() <= depth) continue;
    LayoutItem& item = by_name[entry->parts[depth]];
    item.name = entry->parts[depth];
    item.folder |= entry->parts.size() > depth + 1 || entry->kind == FileEntry::Kind::kFolder;
    item.entries.push_back(entry);
  }
  std::vector<LayoutItem> items;
  items.reserve(by_name.size());
  for (auto& [name, item] : by_name) items.push_back(std::move(item));
  return items;
}

Entries pointers_to(std::span<const FileEntry> entries) {
  Entries pointers;
  for (const FileEntry& entry : entries) pointers.push_back(&entry);
  return pointers;
}

// A header is the student's whose source has its name.
bool is_teachers(const LayoutItem& item, const std::vector<LayoutItem>& siblings) {
  static const std::set<std::string> extensions{".csv", ".tsv", ".xls", ".xlsx", ".yaml",
                                                ".yml", ".in",  ".ans", ".out"};
  static const std::set<std::string> names{"license",   "makefile",   "index.html",
                                           "input.txt", "output.txt", "cmakelists.txt"};
  const std::string name = lower_case(item.name);
  const auto is_its_source = [&](const LayoutItem& other) {
    return !is_header(other.name) && other.stem() == item.stem();
  };
  return !item.folder &&
         (is_readme(name) || (is_header(name) && std::ranges::none_of(siblings, is_its_source)) ||
          names.contains(name) || extensions.contains(fs::path(name).extension()));
}

class FolderReader {
 public:
  FolderReader(const FileKinds& kinds, const NameClues& clues, std::span<const FileEntry> entries)
      : kinds_(kinds),
        clues_(clues),
        has_sources_(std::ranges::any_of(entries, [&](const FileEntry& entry) {
          return !entry.parts.empty() && kinds.is_source(entry.parts.back());
        })) {}

  bool is_class(const Entries& entries, size_t depth) const {
    const std::vector<LayoutItem> items = items_at(entries, depth);
    if (count_uploads(items) > 0) return true;
    std::set<std::string> people;
    for (const LayoutItem& item : items) {
      if (holds_students(item, items, depth)) return true;
      if (holds_code(item) && is_personal(item, depth)) people.insert(person_in(item.stem()));
    }
    return people.size() > 1;
  }

  // Whether every piece of code has a name that could not be a student's.
  bool is_one_student(const Entries& entries, size_t depth) const {
    const std::vector<LayoutItem> items = items_at(entries, depth);
    const auto has_code = [&](const LayoutItem& item) { return holds_code(item); };
    return std::ranges::any_of(items, has_code) && !is_class(entries, depth) &&
           std::ranges::none_of(items, [&](const LayoutItem& item) {
             return holds_code(item) && is_personal(item, depth);
           });
  }

  void share_out(const Entries& entries, size_t depth, const std::string& folder,
                 const fs::path& prefix = {}) {
    const std::vector<LayoutItem> items = items_at(entries, depth);
    for (const LayoutItem& item : items) {
      if (holds_students(item, items, depth)) {
        const bool for_problem = !kinds_.problem_named(item.name).empty();
        share_out(item.entries, depth + 1, item.name, for_problem ? fs::path(item.name) : prefix);
      } else if (is_upload(item) || !is_teachers(item, items)) {
        give(item, depth + 1, folder, prefix);
      }
    }
  }

  // Gives the item to the student it is named after. Its entries' own names start at `depth`.
  void give(const LayoutItem& item, size_t depth, const std::string& folder,
            const fs::path& prefix) {
    OwnedEntry owned;
    std::string own_name = item.name;
    if (is_upload(item)) {
      const Upload& upload = clues_.uploads.at(item.name);
      owned = {.owner = upload.student,
               .upload = upload.order,
               .late = upload.late,
               .time = upload.time,
               .platform = upload.platform,
               .platform_name = item.name};
      own_name = upload.original;
    } else {
      // "kim.py.txt" is kim's.
      const bool doubled =
          !item.folder && may_wrap_code(item.name) && kinds_.is_source(item.stem());
      owned.owner.name =
          person_in(without_slug(doubled ? name_stem(item.stem()) : item.stem(), folder));
      if (item.folder && kinds_.problem_named(item.name).empty()) own_name.clear();
    }
    owned.owner_key = sender_key(owned.owner);
    for (const FileEntry* entry : item.entries) {
      owned.entry = entry;
      owned.name = own_name.empty() ? prefix : prefix / own_name;
      for (size_t i = depth; i < entry->parts.size(); ++i) owned.name /= entry->parts[i];
      owned_.push_back(owned);
    }
  }

  std::vector<OwnedEntry> take() { return std::move(owned_); }

 private:
  bool is_upload(const LayoutItem& item) const { return clues_.uploads.contains(item.name); }

  ptrdiff_t count_uploads(const std::vector<LayoutItem>& items) const {
    return std::ranges::count_if(items, [&](const LayoutItem& item) { return is_upload(item); });
  }

  bool holds_code(const LayoutItem& item) const {
    return std::ranges::any_of(item.entries, [&](const FileEntry* entry) {
      const std::string& name = entry->parts.back();
      // Beside real sources, a text file is more often notes or data.
      const bool wrapped = may_wrap_code(name) && (!has_sources_ || is_notebook(name) ||
                                                   kinds_.is_source(name_stem(name)));
      return kinds_.is_source(name) || wrapped || !archive_extension(name).empty();
    });
  }

  bool is_personal(const LayoutItem& item, size_t depth) const {
    const std::string person = without_problem(item.stem());
    // BaekjoonHub can put a folder for the language above its own.
    const bool hub = std::ranges::any_of(item.entries, [&](const FileEntry* entry) {
      static const std::set<std::string> languages{"c", "python", "pypy", "java", "kotlin", "node"};
      const std::vector<std::string> words = name_words(item.name);
      return entry->parts.size() > depth + 1 && entry->parts[depth + 1] == "백준" &&
             !words.empty() && languages.contains(words[0]);
    });
    return !hub && !person.empty() && !is_impersonal(person) && item.name != "프로그래머스";
  }

  // Whether a folder that stands alone is a student's, though the names in it could be people's.
  bool is_someones(const LayoutItem& folder, size_t depth) const {
    const std::vector<LayoutItem> inner = items_at(folder.entries, depth + 1);
    const auto is_known = [&](const LayoutItem& item) {
      return is_upload(item) || clues_.known.knows(person_in(item.stem()));
    };
    if (!is_personal(folder, depth) || std::ranges::count_if(inner, is_known) > 1) return false;
    if (clues_.known.knows(folder.name)) return true;
    return std::ranges::none_of(inner, is_known) &&
           !clues_.known.claim_of({.name = folder.name}).likely.empty();
  }

  // A folder around the whole class, a problem's folder, or a section's own download.
  bool holds_students(const LayoutItem& item, const std::vector<LayoutItem>& siblings,
                      size_t depth) const {
    if (!item.folder || is_upload(item)) return false;
    const auto is_other = [&](const LayoutItem& other) {
      return &other != &item && (other.folder || holds_code(other));
    };
    if (std::ranges::none_of(siblings, is_other) || without_problem(item.name).empty()) {
      return item.name != "백준" && !is_someones(item, depth) && is_class(item.entries, depth + 1);
    }
    const std::vector<LayoutItem> inner = items_at(item.entries, depth + 1);
    return count_uploads(inner) > 1;
  }

  // "kim_13460" and "13460 kim" give "kim"; a problem's title gives nothing.
  std::string without_problem(std::string name) const {
    const std::string id = kinds_.problem_named(name);
    if (id.empty()) return name;
    const auto known = kinds_.titles.find(id);
    const std::vector<std::string> titles =
        known == kinds_.titles.end() ? std::vector{id} : known->second;
    while (const auto title = title_in(name, titles))
      name.erase(title->data() - name.data(), title->size());
    constexpr const char* kJoiners = " _-.";
    name.erase(0, name.find_first_not_of(kJoiners));
    name.erase(name.find_last_not_of(kJoiners) + 1);
    return kinds_.problem_named(name).empty() ? name : "";
  }

  std::string person_in(const std::string& name) const {
    const std::string person = kinds_.several_problems ? without_problem(name) : name;
    return person.empty() ? name : person;
  }

  // GitHub Classroom clones SLUG-user into SLUG-submissions.
  static std::string without_slug(const std::string& name, const std::string& folder) {
    const size_t end = folder.rfind("-submissions");
    if (end == std::string::npos || name.size() <= end + 1) return name;
    return name.starts_with(folder.substr(0, end + 1)) ? name.substr(end + 1) : name;
  }

  const FileKinds& kinds_;
  const NameClues& clues_;
  bool has_sources_;
  std::vector<OwnedEntry> owned_;
};

}  // namespace

bool looks_like_class(std::span<const FileEntry> entries, const FileKinds& kinds,
                      const NameClues& clues) {
  return FolderReader(kinds, clues, entries).is_class(pointers_to(entries), 0);
}

bool looks_like_student(std::span<const FileEntry> entries, const FileKinds& kinds,
                        const NameClues& clues) {
  return FolderReader(kinds, clues, entries).is_one_student(pointers_to(entries), 0);
}

std::vector<OwnedEntry> find_owners(std::span<const FileEntry> entries, const std::string& folder,
                                    const FileKinds& kinds, const NameClues& clues) {
  FolderReader layout(kinds, clues, entries);
  layout.share_out(pointers_to(entries), 0, folder);
  return layout.take();
}

std::vector<OwnedEntry> owned_by_one(std::span<const FileEntry> entries, const std::string& folder,
                                     const FileKinds& kinds, const NameClues& clues) {
  FolderReader layout(kinds, clues, entries);
  layout.give({folder, true, pointers_to(entries)}, 0, "", {});
  return layout.take();
}

}  // namespace grader::course
