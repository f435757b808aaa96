#pragma once

#include <span>
#include <string>
#include <vector>

#include "grader/course/intake/archive.h"
#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/platforms/uploads.h"
#include "grader/course/intake/roll_call.h"

// Works out from names alone whose each file in a download is.
namespace grader::course {

// What tells the names of people from other names.
struct NameClues {
  Uploads uploads;
  RollCall known;
};

struct OwnedEntry {
  const FileEntry* entry = nullptr;
  Student owner;
  // Equal for the entries of one student, and only for those.
  std::string owner_key;
  // Its path within the student's work. Empty for the student's own folder.
  fs::path name;
  // These five are as in HandIn.
  std::string upload;
  bool late = false;
  std::string time;
  Platform platform = Platform::kNone;
  std::string platform_name;
  fs::path origin;  // As in HandIn.
};

// Whether the entries are plainly the work of several students, or of one. Often neither holds.
bool looks_like_class(std::span<const FileEntry> entries, const FileKinds& kinds,
                      const NameClues& clues);
bool looks_like_student(std::span<const FileEntry> entries, const FileKinds& kinds,
                        const NameClues& clues);

// The entries' owners. What is plainly the teacher's, such as a README or a roster, is left out.
// `folder` is the name of what holds the entries.
std::vector<OwnedEntry> find_owners(std::span<const FileEntry> entries, const std::string& folder,
                                    const FileKinds& kinds, const NameClues& clues);

// Gives all the entries to the student after whom `folder` is named.
std::vector<OwnedEntry> owned_by_one(std::span<const FileEntry> entries, const std::string& folder,
                                     const FileKinds& kinds, const NameClues& clues);

}  // namespace grader::course
