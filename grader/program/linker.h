#pragma once

#include <functional>
#include <map>
#include <vector>

#include "grader/program/file_pool.h"

namespace grader::program {

// A program's files besides the one that it starts in, by the names that it knows them by. Those
// are relative to that file's folder.
using LinkedFiles = std::map<fs::path, const PoolFile*>;

struct LinkOptions {
  // The files are all one person's, so any may be meant. Otherwise a neighbour is more likely
  // another program, and only one set of files is returned.
  bool one_author = false;
  // Only what is named is taken, and nothing for what it defines.
  bool named_only = false;
  std::function<bool(const PoolFile&)> is_barred = [](const PoolFile&) { return false; };
  // If set, those of a driver and its files, which start the program.
  const Symbols* driver = nullptr;
  // If set, an import that is not where its importer would have it may start here.
  fs::path root;
};

// Each way to complete the program that starts in `entry`, the likeliest first. There is at least
// one, though it may still lack something.
std::vector<LinkedFiles> link_program(const PoolFile& entry, FilePool& pool,
                                      const LinkOptions& options);

// Adds what a linker would see of one file to that of others.
void merge_symbols(const Symbols& more, Symbols& all);

}  // namespace grader::program
