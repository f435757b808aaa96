#include "grader/course/intake/unpacker.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/intake/found_code.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

bool is_archive(const HandedFile& file) { return !archive_extension(file.name.string()).empty(); }

void remark_once(HandIn& hand_in, const Note& note) {
  constexpr size_t kMostRemarks = 10;
  if (hand_in.remarks.size() < kMostRemarks && std::ranges::count(hand_in.remarks, note) == 0) {
    hand_in.remarks.push_back(note);
  }
}

void refuse_hand_in(HandIn& hand_in, const OverLimit& cause) {
  hand_in.status = Status::kRefused;
  hand_in.remarks.push_back(
      {"over-limit", phrase("The work was not opened, because it holds {}.", cause.what())});
}

void note_unreadable(HandIn& hand_in, HandedFile& file, const std::string& cause) {
  remark_once(hand_in,
              {"unreadable", phrase("{} could not be read: {}.", file.name.string(), cause)});
  file.copy.clear();
}

void copy_from_disk(HandIn& hand_in, HandedFile& file, const FileEntry& entry) {
  if (::access(entry.file.c_str(), R_OK) == 0) {
    write_file(file.copy, read_file(entry.file, entry.bytes));
    return;
  }
  // The teacher's machine is at fault, so this must not become a zero.
  note_unreadable(hand_in, file, std::generic_category().message(errno));
  hand_in.status = Status::kJudgeError;
}

}  // namespace

Unpacker::Desk& Unpacker::desk_of(const OwnedEntry& owned) {
  const Quota quota({limits_.student_files, "student_files"}, {limits_.student_mb, "student_mb"});
  const fs::path folder = work_ / std::to_string(desks_.size());
  const HandIn blank{.student = owned.owner,
                     .platform = owned.platform,
                     .platform_name = owned.platform_name,
                     .folder = folder,
                     .origin = owned.origin};
  return desks_.try_emplace({owned.owner_key, owned.origin}, Desk{blank, quota}).first->second;
}

bool Unpacker::is_worth_copying(const HandedFile& file, uint64_t bytes) const {
  constexpr uint64_t kLargestText = 1 << 20;
  return kinds_.is_source(file.name) || is_header(file.name) || is_archive(file) ||
         is_notebook(file.name) ||
         ((is_readme(file.name) || may_wrap_code(file.name)) && bytes <= kLargestText);
}

// Two entries can claim one path, and a path can be too long; those get a folder to themselves.
fs::path Unpacker::place_for(Desk& desk, const fs::path& name) {
  constexpr size_t kLongestPath = 1000;
  constexpr size_t kLongestExtension = 40;
  if (!archive_extension(name.string()).empty()) {
    // Its own name is for the folder that its content goes in.
    const fs::path aside = std::to_string(desk.places.size()) + ".archive";
    desk.places[aside] = true;
    return desk.hand_in.folder / aside;
  }
  fs::path place = "files";
  bool free = name.string().size() < kLongestPath;
  for (const fs::path& part : name.parent_path()) {
    place /= safe_file_name(part.string());
    free = free && !desk.places.try_emplace(place, false).first->second;
  }
  const std::string file_name =
      safe_file_name(name.stem().string()) + clip(name.extension().string(), kLongestExtension);
  place /= file_name;
  if (!free || desk.places.contains(place)) {
    place = fs::path(std::to_string(desk.places.size())) / file_name;
  }
  desk.places[place] = true;
  return desk.hand_in.folder / place;
}

// Pays for an entry, and remarks on it if need be.
void Unpacker::admit(Desk& desk, const OwnedEntry& owned) {
  desk.hand_in.late |= owned.late;
  desk.hand_in.time = std::max(desk.hand_in.time, owned.time);
  if (owned.late) remark_once(desk.hand_in, {"late", phrase("Handed in late.")});
  if (owned.entry->kind == FileEntry::Kind::kLink) {
    remark_once(desk.hand_in, {"link", phrase("{} is a link or a special file, and was not opened.",
                                              owned.name.string())});
  }
  desk.quota.spend(owned.entry->kind == FileEntry::Kind::kFile, owned.entry->bytes);
}

void Unpacker::add(const std::vector<OwnedEntry>& entries, const fs::path& archive, Quota whole) {
  std::vector<Arrival> arrivals;
  for (const OwnedEntry& owned : entries) {
    Desk& desk = desk_of(owned);
    if (owned.entry->kind == FileEntry::Kind::kFile && !desk.undated) {
      desk.undated = possible_date(owned.entry->modified) == 0;
      desk.hand_in.modified =
          desk.undated ? 0 : std::max(desk.hand_in.modified, owned.entry->modified);
    }
    try {
      if (desk.hand_in.status == Status::kGraded) admit(desk, owned);
    } catch (const OverLimit& cause) {
      refuse_hand_in(desk.hand_in, cause);
    }
    arrivals.push_back({&desk, owned});
  }
  std::erase_if(arrivals,
                [](const Arrival& a) { return a.desk->hand_in.status != Status::kGraded; });
  for (const auto& [desk, owned] : arrivals) {
    if (!archive.empty() && is_worth_copying({owned.name}, owned.entry->bytes)) {
      whole.spend(0, owned.entry->bytes);
    }
  }
  copy_in(arrivals, archive);
}

void Unpacker::copy_in(const std::vector<Arrival>& arrivals, const fs::path& archive) const {
  std::map<size_t, Extraction> wanted;
  std::map<size_t, std::pair<HandIn*, size_t>> waiting;
  for (const auto& [desk, owned] : arrivals) {
    const FileEntry& entry = *owned.entry;
    if (entry.kind != FileEntry::Kind::kFile || owned.name.empty()) continue;
    HandIn& hand_in = desk->hand_in;
    HandedFile& file = hand_in.files.emplace_back(HandedFile{
        .name = owned.name, .upload = owned.upload, .modified = possible_date(entry.modified)});
    if (!is_worth_copying(file, entry.bytes)) continue;
    hand_in.upload = std::max(hand_in.upload, file.upload);
    file.copy = place_for(*desk, file.name);
    if (archive.empty()) {
      copy_from_disk(hand_in, file, entry);
    } else {
      wanted[entry.position] = {file.copy, entry.bytes};
      waiting[entry.position] = {&hand_in, hand_in.files.size() - 1};
    }
  }
  for (const auto& [position, cause] : extract_entries(archive, wanted)) {
    const auto [hand_in, index] = waiting.at(position);
    note_unreadable(*hand_in, hand_in->files[index], cause);
  }
}

void Unpacker::open_archive(Desk& desk, const HandedFile& archive) const {
  Quota listing = desk.quota;
  const std::vector<FileEntry> entries = list_archive(archive.copy, listing);
  std::vector<Arrival> arrivals;
  for (const FileEntry& entry : entries) {
    const OwnedEntry owned{
        .entry = &entry, .name = archive.name / join(entry.parts, "/"), .upload = archive.upload};
    admit(desk, owned);
    arrivals.push_back({&desk, owned});
  }
  copy_in(arrivals, archive.copy);
}

// One level at a time, since each archive can add more.
void Unpacker::open_archives(Desk& desk) const {
  std::vector<HandedFile>& files = desk.hand_in.files;
  size_t next = 0;
  for (int level = 1; next < files.size(); ++level) {
    for (const size_t end = files.size(); next < end; ++next) {
      const HandedFile file = files[next];
      if (file.copy.empty() || !is_archive(file)) continue;
      if (level > limits_.nesting) {
        throw OverLimit(fmt::format("archives nested more than {} deep (grading.archive.nesting)",
                                    limits_.nesting));
      }
      try {
        open_archive(desk, file);
      } catch (const UnreadableArchive& cause) {
        note_unreadable(desk.hand_in, files[next], cause.what());
      }
      fs::remove(file.copy);
      files[next].copy.clear();
    }
  }
}

// Puts the code of a text file or a notebook in place of its copy. The sources that a notebook
// writes join the hand-in's files, so `file` does not outlast the call.
void Unpacker::unwrap_code(Desk& desk, HandedFile& file) const {
  std::vector<HandedFile>& files = desk.hand_in.files;
  const fs::path folder = file.name.parent_path();
  const FileBeside beside = [&](const fs::path& name) -> std::optional<std::string> {
    const auto other = std::ranges::find(files, folder / name, &HandedFile::name);
    if (other == files.end() || other->copy.empty()) return std::nullopt;
    return decode_text(read_file(other->copy));
  };
  const FoundCode found = find_code(file.name, read_file(file.copy), kinds_, beside);
  fs::remove(std::exchange(file.copy, {}));
  if (!found.text.empty()) {
    fs::path name = fs::path(file.name).replace_extension();
    // It may import the module that it writes under its own name.
    if (found.written.contains(name.filename() += found.extension)) name += "_notebook";
    if (!kinds_.is_source(name)) name += found.extension;
    file.copy = place_for(desk, name);
    write_file(file.copy, found.text);
  }
  const std::string upload = file.upload;
  for (const auto& [name, text] : found.written) {
    if (beside(name) == text) continue;
    desk.quota.spend(1, 0);
    files.push_back({folder / name, place_for(desk, folder / name), upload});
    write_file(files.back().copy, text);
  }
}

std::vector<HandIn> Unpacker::finish() {
  std::vector<HandIn> hand_ins;
  for (auto& [key, desk] : desks_) {
    std::vector<HandedFile>& files = desk.hand_in.files;
    try {
      if (desk.hand_in.status == Status::kGraded) open_archives(desk);
      // A real source has the first claim to its path, so this comes last.
      for (size_t i = 0; i < files.size() && desk.hand_in.status == Status::kGraded; ++i) {
        if (!files[i].copy.empty() && may_wrap_code(files[i].name) &&
            !kinds_.is_source(files[i].name))
          unwrap_code(desk, files[i]);
      }
    } catch (const OverLimit& cause) {
      refuse_hand_in(desk.hand_in, cause);
    }
    if (desk.hand_in.status != Status::kGraded) {
      files.clear();
      fs::remove_all(desk.hand_in.folder);
    }
    for (HandedFile& file : files) {
      if (!file.copy.empty()) file.hash = sha256_of_file(file.copy);
    }
    hand_ins.push_back(std::move(desk.hand_in));
  }
  return hand_ins;
}

}  // namespace grader::course
