#include "grader/program/file_pool.h"

#include <unistd.h>

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::program {
namespace {

std::string folded_filename(const fs::path& name) { return lower_case(name.filename().string()); }

// How many parts the two end with alike, and then how many they start with.
std::pair<size_t, size_t> likeness(fs::path one, fs::path other) {
  const auto same_start = std::distance(
      one.begin(), std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first);
  size_t same_end = 0;
  for (; one.has_filename() && folded_filename(one) == folded_filename(other); ++same_end) {
    one = one.parent_path();
    other = other.parent_path();
  }
  return {same_end, same_start};
}

}  // namespace

PoolFile::PoolFile(fs::path laid_out, fs::path stored, fs::path former)
    : name(std::move(laid_out)),
      copy(std::move(stored)),
      former_name(std::move(former)),
      syntax(syntax_of(copy)) {}

std::string PoolFile::text() const {
  constexpr size_t kLargestSource = 4 << 20;
  try {
    return copy.empty() ? "" : decode_text(read_file(copy, kLargestSource));
  } catch (const UsageError&) {
    return "";
  }
}

const Symbols& PoolFile::symbols() const {
  if (!symbols_) symbols_ = read_symbols(syntax == Syntax::kOther ? "" : text(), syntax);
  return *symbols_;
}

const PoolFile* DiskPool::at(const fs::path& name) {
  std::error_code absent;
  if (syntax_of(name) == Syntax::kOther && name.extension() != ".json") return nullptr;
  if (!fs::is_regular_file(name, absent)) return nullptr;
  return &files_.try_emplace(name, name, name).first->second;
}

std::vector<const PoolFile*> DiskPool::near(const std::set<fs::path>& folders) {
  std::vector<const PoolFile*> found;
  for (const fs::path& folder : folders) {
    const auto [listing, is_new] = folders_.try_emplace(folder);
    if (is_new && ::access(folder.c_str(), R_OK) == 0) {
      for (const fs::path& entry : visible_entries(folder)) {
        if (const PoolFile* file = at(entry)) listing->second.push_back(file);
      }
    }
    found.insert(found.end(), listing->second.begin(), listing->second.end());
  }
  return found;
}

ListedPool::ListedPool(std::vector<PoolFile> listed) : files(std::move(listed)) {
  for (const PoolFile& file : files) {
    if (file.copy.empty()) continue;
    // Code that came out of a notebook or a text file goes by its copy's extension.
    const fs::path as_code = file.name.extension() == file.copy.extension()
                                 ? file.name
                                 : file.name.parent_path() / file.copy.filename();
    for (const fs::path& name : std::set{file.name, file.former_name, as_code}) {
      if (!name.empty())
        by_filename_.insert({folded_filename(name), {name.lexically_normal(), &file}});
    }
  }
}

const PoolFile* ListedPool::at(const fs::path& name) {
  for (auto [each, end] = by_filename_.equal_range(folded_filename(name)); each != end; ++each) {
    if (each->second.first == name) return each->second.second;
  }
  return nullptr;
}

const PoolFile* ListedPool::resembling(const fs::path& name, bool strict) {
  // Names such as these say nothing without their folder.
  strict |= contains({"__init__.py", "index.js", "mod.rs"}, folded_filename(name));
  const auto [first, end] = by_filename_.equal_range(folded_filename(name));
  const auto closeness = [&](const auto& each) { return likeness(each.second.first, name); };
  const auto best = std::ranges::max_element(first, end, {}, closeness);
  return best == end || (strict && closeness(*best).first < 2) ? nullptr : best->second.second;
}

std::vector<const PoolFile*> ListedPool::near(const std::set<fs::path>&) {
  std::vector<const PoolFile*> found;
  std::set<fs::path> seen;
  for (const PoolFile& file : files) {
    if (!file.copy.empty() && seen.insert(file.name).second) found.push_back(&file);
  }
  return found;
}

}  // namespace grader::program
