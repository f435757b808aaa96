#include "reference/checker.h"
#include "reference/collection.h"
#include "reference/parser.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const auto [text, output] = two_texts(bytes);
  const CaseFolder folder{"cases", {{"marble-escape/suite.txt", std::string(text)}}};
  if (text.starts_with("format")) {
    for (const marble::StoredBoard& stored : marble::read_collection(folder, "suite.txt"))
      stored.board();
    return;
  }
  const marble::Board board = marble::parse_board(text, "board");
  require(marble::from_input(marble::to_input(board)) == board);
  for (const marble::Variant& variant : marble::kVariants) {
    const Ruling ruling = marble::check_output(variant, board, output);
    require(ruling.accepted == ruling.reason.empty());
  }
}
