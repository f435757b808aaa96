#include "grader/sandbox/supervisor/private_copies.h"

#include <algorithm>

namespace grader::sandbox {

PrivateCopies::PrivateCopies(const SeparateUser& user, const std::vector<std::string>& readable) {
  namespace fs = std::filesystem;
  if (!user) return;
  for (const std::string& path : readable) {
    if (path.starts_with('/') && fs::exists(path) && !user.can_read(path)) {
      originals_.push_back(path);
    }
  }
  if (originals_.empty()) return;
  const fs::path& root = root_.emplace().path();
  for (const std::string& original : originals_) {
    const fs::path copy = root.string() + original;
    fs::create_directories(copy.parent_path());
    fs::copy(original, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
  }
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    fs::permissions(entry, fs::perms::owner_all | fs::perms::others_read | fs::perms::others_exec);
  }
  user.admit_to(root, false);
}

void PrivateCopies::redirect(std::vector<std::string>& words) const {
  if (!root_) return;
  const std::string& root = root_->path().native();
  for (std::string& word : words) {
    for (size_t at = word.find('/'); at < word.size(); at = word.find('/', at)) {
      const std::string_view rest = std::string_view(word).substr(at);
      const std::string_view path = rest.substr(0, rest.find(':'));
      const auto holds_it = [&](const std::string& original) {
        return rest.starts_with(original) && (original.ends_with('/') || path == original ||
                                              rest.substr(original.size()).starts_with('/'));
      };
      const size_t length = path.size();
      if (std::any_of(originals_.begin(), originals_.end(), holds_it)) {
        word.insert(at, root);
        at += root.size();
      }
      at += length;
    }
  }
}

void PrivateCopies::restore(std::string& text) const {
  if (!root_) return;
  const std::string& root = root_->path().native();
  for (size_t at = 0; (at = text.find(root, at)) != std::string::npos;) text.erase(at, root.size());
}

}  // namespace grader::sandbox
