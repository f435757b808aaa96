#pragma once

#include <map>
#include <optional>
#include <vector>

#include "grader/program/symbols.h"

// The files that a program's others are sought among.
namespace grader::program {

class PoolFile {
 public:
  PoolFile(fs::path laid_out, fs::path stored, fs::path former = {});

  // A file that is unreadable, or too large for a source, is empty.
  std::string text() const;
  // Read on first use.
  const Symbols& symbols() const;

  // See OwnFiles::File.
  const fs::path name;
  const fs::path copy;
  const fs::path former_name;
  const Syntax syntax;

 private:
  mutable std::optional<Symbols> symbols_;
};

class FilePool {
 public:
  virtual ~FilePool() = default;

  virtual const PoolFile* at(const fs::path& name) = 0;
  // The file that may be meant, though its folder or its letter case differs.
  virtual const PoolFile* resembling(const fs::path& name, bool strict) = 0;
  // Those in these folders, and perhaps more, the likeliest first.
  virtual std::vector<const PoolFile*> near(const std::set<fs::path>& folders) = 0;
};

// The sources and headers on disk, by absolute path.
class DiskPool : public FilePool {
 public:
  const PoolFile* at(const fs::path& name) override;
  const PoolFile* resembling(const fs::path&, bool) override { return nullptr; }
  std::vector<const PoolFile*> near(const std::set<fs::path>& folders) override;

 private:
  std::map<fs::path, PoolFile> files_;
  std::map<fs::path, std::vector<const PoolFile*>> folders_;
};

// The given files and no others. Of two with one name, the earlier is found.
class ListedPool : public FilePool {
 public:
  explicit ListedPool(std::vector<PoolFile> listed);
  ListedPool(const ListedPool&) = delete;

  const PoolFile* at(const fs::path& name) override;
  const PoolFile* resembling(const fs::path& name, bool strict) override;
  std::vector<const PoolFile*> near(const std::set<fs::path>& folders) override;

  const std::vector<PoolFile> files;

 private:
  // By the last part of either name, in lower case.
  std::multimap<std::string, std::pair<fs::path, const PoolFile*>> by_filename_;
};

}  // namespace grader::program
