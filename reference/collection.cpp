#include "reference/collection.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "reference/behaviour.h"
#include "reference/parser.h"
#include "reference/solver.h"

namespace grader::marble {
namespace {

constexpr std::string_view kFormatLine = "format 1";

}  // namespace

std::string StoredBoard::input() const {
  return fmt::format("{} {}\n{}\n", std::count(rows.begin(), rows.end(), '/') + 1,
                     std::min(rows.find('/'), rows.size()), with_replaced(rows, "/", "\n"));
}

Board StoredBoard::board() const { return parse_board(input(), place + ": its board"); }

std::vector<StoredBoard> read_collection(const CaseFolder& folder, const std::string& name) {
  const std::string path = std::string(kCollectionFolder) + name;
  const std::string origin = folder.origin + "/" + path;
  const auto file = folder.files.find(path);
  if (file == folder.files.end()) throw UsageError(origin + ": the file is missing");
  const std::vector<std::string_view> lines = split_lines(file->second);
  if (lines.empty() || trim(lines[0]) != kFormatLine) {
    throw UsageError(fmt::format("{}:1: expected '{}', the only format that this version reads",
                                 origin, kFormatLine));
  }
  std::vector<StoredBoard> boards;
  for (size_t index = 1; index < lines.size(); ++index) {
    const std::vector<std::string_view> fields = split_tokens(lines[index]);
    if (fields.empty() || fields[0].starts_with(';')) continue;
    const std::string place = fmt::format("{}:{}", origin, index + 1);
    if (fields.size() != 4)
      throw UsageError(place + ": expected four fields: problems, group, tilts and rows");
    boards.push_back({std::string(fields[0]), std::string(fields[1]),
                      std::string(fields[2] == "-" ? "" : fields[2]), std::string(fields[3]),
                      place});
  }
  return boards;
}

std::string format_collection(const std::string& comment, const std::vector<StoredBoard>& boards) {
  std::string text = fmt::format("{}\n; {}\n", kFormatLine, comment);
  for (const StoredBoard& board : boards) {
    text += fmt::format("{} {} {} {}\n", board.problems, board.group,
                        board.tilts.empty() ? "-" : board.tilts, board.rows);
  }
  return text;
}

std::string group_of(const Board& board) {
  constexpr int kLargeArea = 70;
  const Behaviour traits = observe(board);
  const auto has = [&](Event event) { return traits[event_trait(event, kAnyDirection)] != 0; };
  if (traits[kFewestTilts] >= kTiltLimit) return "limit";
  if (board.area() >= kLargeArea) return "large";
  const bool marbles_meet =
      has(kBlueStopsRed) || has(kRedStopsBlue) || has(kBlueFollowsRed) || has(kRedFollowsBlue);
  return marbles_meet ? "collisions" : "basics";
}

}  // namespace grader::marble
