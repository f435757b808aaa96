#include "reference/mistake_words.h"

#include "grader/base/error.h"

namespace grader::marble {

const Mistake& mistake_named(std::string_view id) {
  static const std::vector<Mistake> mistakes{
      {"red-must-move",
       phrase(
           "The program skips a tilt when red cannot move that way. Such a tilt is legal and still "
           "moves blue, which is often the only way to get blue out of the way."),
       phrase(
           "Try all four tilts from every position, and skip one only if neither marble moves.")},
      {"both-must-move",
       phrase("The program skips a tilt unless both marbles move. A tilt that moves only one of "
              "them is "
              "legal, and often needed."),
       phrase(
           "Check the 'and' or 'or' in the test that skips a tilt: skip only if neither moves.")},
      {"allows-11-tilts",
       phrase("The program accepts a win on the eleventh tilt. The limit is ten, and no sample "
              "tests it."),
       phrase("Do not tilt from a position that took ten tilts, and test the depth before you test "
              "for "
              "success.")},
      {"stops-at-9-tilts",
       phrase("The program gives up after nine tilts. A win on exactly the tenth counts."),
       phrase("Check whether your count starts at 0 or 1, and whether the test is < or <=.")},
      {"guessed-depth-cap",
       phrase("The program stops searching at a fixed depth. This problem has no limit, and some "
              "boards "
              "need more than 80 tilts."),
       phrase("Remove the cap: a visited set of (red, blue) positions ends the search by itself.")},
      {"both-fall-stops-short",
       phrase("When both marbles would fall in, the program leaves them just short of the hole and "
              "searches on. That tilt loses, so the position does not exist."),
       phrase("Discard a tilt as soon as blue reaches the hole, before you separate the marbles.")},
      {"both-fall-wins",
       phrase(
           "The program counts it as a win when both marbles fall in on one tilt. Blue in the hole "
           "always loses."),
       phrase("Finish rolling both marbles, and test blue before red.")},
      {"fallen-marble-blocks",
       phrase("The program leaves a fallen red marble on the hole, where it stops blue. A fallen "
              "marble "
              "leaves the board, so blue follows it in and the tilt loses."),
       phrase("Take a marble off the board when it falls, and separate the two only away from the "
              "hole.")},
      {"continues-after-blue-falls",
       phrase(
           "The program plays on after blue has fallen in. That ends the game, whatever red does "
           "later."),
       phrase("Never queue, or recurse into, a position in which blue has fallen.")},
      {"fixed-move-order",
       phrase(
           "The program always moves the same marble first. If that one is behind, it stops at the "
           "other, which is about to roll away."),
       phrase("Move the marble that is in front first, or repeat until neither moves.")},
      {"collision-reversed",
       phrase("When the marbles end on one cell, the program can move the wrong one back. They "
              "then pass "
              "through each other."),
       phrase("The marble that rolled farther started behind: move that one back a cell.")},
      {"marbles-overlap",
       phrase("The program lets both marbles rest on one cell. The one behind must stop a cell "
              "earlier."),
       phrase(
           "After rolling, if they share a cell other than the hole, move back the one that rolled "
           "farther.")},
      {"start-cells-block",
       phrase("The program treats a marble's starting cell as an obstacle after the marble has "
              "left it. "
              "The letter is probably still on the board."),
       phrase("Replace R and B with '.' once you have their positions, or stop only at '#'.")},
      {"board-not-restored",
       phrase("The program does not fully undo one tilt before it tries the next. Later tilts "
              "start from "
              "a board that earlier ones changed."),
       phrase("Keep the board unchanged and pass the two positions along, or tilt a copy.")},
      {"ignores-blue",
       phrase("The program answers as if there were no blue marble. Blue can block red, help it to "
              "stop, "
              "and lose the game by falling in."),
       phrase("Make a position the pair (red, blue), and roll both on every tilt.")},
      {"visited-red-only",
       phrase(
           "The program remembers visited positions by red's cell alone. The same cell with blue "
           "elsewhere is a different position, and may be the one that wins."),
       phrase("Key the visited set by all four coordinates.")},
      {"first-answer-dfs",
       phrase("The program searches depth-first and keeps the first way that it reaches. That need "
              "not "
              "be the shortest."),
       phrase("Search breadth-first, or try every sequence and keep the minimum.")},
      {"dfs-never-revisits",
       phrase(
           "The program searches depth-first and never returns to a visited position. If it first "
           "gets there by a long way, too few of the ten tilts are left, and the short way is "
           "never "
           "tried."),
       phrase(
           "Search breadth-first, or return to a position whenever you reach it in fewer tilts.")},
      {"count-off-by-one",
       phrase("The program's count is off by one. Every tilt counts, the winning one included."),
       phrase("Trace sample 1, whose answer is 1.")},
      {"zero-for-unsolvable",
       phrase("The program prints 0 when it finds no way. This problem wants -1."),
       phrase("Change the value that you print when the search ends without a win.")},
      {"minus-one-for-unsolvable",
       phrase("The program prints -1 when it finds no way. This problem wants 0."),
       phrase("Print only 1 or 0.")},
      {"sentinel-for-unsolvable",
       phrase("The program prints a large number when it finds no way. That is probably the value "
              "that "
              "the minimum started from."),
       phrase("Print -1 if the minimum was never lowered.")},
      {"silent-when-unsolvable",
       phrase("The program prints nothing when it finds no way. That case has an answer too."),
       phrase("Print the answer for 'no way' after the search loop ends.")},
      {"sibling-problem",
       phrase("The program answers another of the four Marble Escape problems. They share the "
              "rules and "
              "differ in what is printed and in the limit."),
       phrase("Check --problem: 13459 wants 1 or 0, 13460 the count up to ten, 15644 the tilts "
              "too, and "
              "15653 has no limit.")},
      {"debug-output",
       phrase("The program prints something else before its answer. The judge compares all of the "
              "output."),
       phrase("Remove debugging prints and input prompts, or send them to stderr.")},
      {"extra-output",
       phrase("The program prints more after its answer. The judge compares all of the output."),
       phrase("End the program once the answer is printed: 'break' leaves only the inner loop.")},
      {"digit-zero-hole",
       phrase(
           "The program looks for the digit 0, but the hole is the letter O. It answers rightly on "
           "boards that have a 0 there."),
       phrase("Compare with the capital letter 'O'.")},
      {"newlines-as-cells",
       phrase("The program reads line ends as if they were cells. It answers rightly when they are "
              "taken "
              "out of the input."),
       phrase("Read each row as a string, or put a space before %c.")},
      {"swapped-dimensions",
       phrase("The program takes the first number for the width. It answers rightly when the two "
              "numbers "
              "are swapped."),
       phrase("N, the number of rows, comes first; M is the length of a row.")},
  };
  for (const Mistake& mistake : mistakes) {
    if (mistake.id == id) return mistake;
  }
  throw HarnessError("no mistake is called " + std::string(id));
}

}  // namespace grader::marble
