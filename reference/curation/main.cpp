// Regenerates suite.txt and library.txt. The result depends only on the effort.

#include <map>

#include "grader/base/files.h"
#include "grader/base/text.h"
#include "reference/collection.h"
#include "reference/curation/breeding.h"
#include "reference/curation/selection.h"

namespace grader::marble {
namespace {

constexpr const char* kProvenance = "Written by: build/bin/curate-boards cases/marble-escape";

StoredBoard to_stored(const std::string& problems, const Board& board) {
  return {problems, group_of(board), solve(board), to_line(board)};
}

// One orientation of each board, in ascending area.
std::vector<StoredBoard> library_of(const std::vector<Board>& boards) {
  std::map<std::pair<int, std::string>, Board> distinct;
  for (const Board& board : boards) {
    Board first = board;
    for (int orientation = 1; orientation < kOrientations; ++orientation) {
      const Board turned = oriented(board, orientation);
      if (std::pair(turned.rows, to_line(turned)) < std::pair(first.rows, to_line(first)))
        first = turned;
    }
    distinct.try_emplace({first.area(), to_line(first)}, first);
  }
  std::vector<StoredBoard> library;
  library.reserve(distinct.size());
  for (const auto& [key, board] : distinct) library.push_back(to_stored("all", board));
  return library;
}

void curate(const fs::path& folder, double effort) {
  Random random(1);
  const Brood brood = breed_boards(random, effort);
  std::vector<Board> library = brood.smallest;
  std::vector<StoredBoard> suite;
  for (const Variant& variant : kVariants) {
    // 15644 asks for all that 13460 does, so its suite serves both.
    if (variant.id == "13460") continue;
    const Selection selection = select_boards(variant, brood.varied, random, effort);
    const std::string problems(variant.id == "15644" ? "13460,15644" : variant.id);
    for (const Board& board : selection.suite) suite.push_back(to_stored(problems, board));
    library.insert(library.end(), selection.smallest.begin(), selection.smallest.end());
    fmt::print("{}: {} boards catch {} of {} modelled programs\n", problems, selection.suite.size(),
               selection.programs_caught, selection.programs);
  }
  write_file(folder / "suite.txt", format_collection(kProvenance, suite));
  write_file(folder / "library.txt", format_collection(kProvenance, library_of(library)));
}

}  // namespace
}  // namespace grader::marble

int main(int argc, char** argv) {
  try {
    const double effort = argc == 3 ? grader::parse_number(argv[2]).value_or(0) : 1;
    if (argc < 2 || argc > 3 || effort <= 0) {
      std::fputs("usage: curate-boards FOLDER [EFFORT]\n", stderr);
      return 2;
    }
    grader::marble::curate(argv[1], effort);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "curate-boards: %s\n", error.what());
    return 3;
  }
}
