#include "reference/mistake_words.h"

#include "grader/base/error.h"

namespace grader::marble {

const Mistake& mistake_named(std::string_view id) {
  static const std::vector<Mistake> mistakes{
      {"red-must-move",
       {"The program skips a tilt when red cannot move that way. Such a tilt is legal and still "
        "moves blue, which is often the only way to get blue out of the way.",
        "빨간 구슬이 움직이지 못하는 방향으로는 기울이지 않습니다. 그런 기울이기도 가능하며 파란 "
        "구슬은 움직이는데, 파란 구슬을 치우려면 꼭 필요할 때가 많습니다."},
       {"Try all four tilts from every position, and skip one only if neither marble moves.",
        "모든 상태에서 네 방향을 다 시도하고, 두 구슬 모두 제자리일 때만 건너뛰세요."}},
      {"both-must-move",
       {"The program skips a tilt unless both marbles move. A tilt that moves only one of them is "
        "legal, and often needed.",
        "두 구슬이 모두 움직이지 않으면 그 방향을 건너뜁니다. 한 구슬만 움직이는 기울이기도 "
        "가능하고 필요할 때가 많습니다."},
       {"Check the 'and' or 'or' in the test that skips a tilt: skip only if neither moves.",
        "건너뛰는 조건의 and와 or를 확인하세요. 둘 다 제자리일 때만 건너뛰어야 합니다."}},
      {"allows-11-tilts",
       {"The program accepts a win on the eleventh tilt. The limit is ten, and no sample tests it.",
        "열한 번째 기울이기에서 성공해도 답으로 인정합니다. 제한은 열 번인데 예제에는 이 경우가 "
        "없습니다."},
       {"Do not tilt from a position that took ten tilts, and test the depth before you test for "
        "success.",
        "이미 열 번 기울인 상태에서는 더 기울이지 말고, 성공 여부보다 횟수를 먼저 검사하세요."}},
      {"stops-at-9-tilts",
       {"The program gives up after nine tilts. A win on exactly the tenth counts.",
        "아홉 번까지만 기울여 봅니다. 정확히 열 번째에 성공하는 것도 답입니다."},
       {"Check whether your count starts at 0 or 1, and whether the test is < or <=.",
        "횟수를 0과 1 중 어디서 시작하는지, 비교가 <인지 <=인지 확인하세요."}},
      {"guessed-depth-cap",
       {"The program stops searching at a fixed depth. This problem has no limit, and some boards "
        "need more than 80 tilts.",
        "정해 둔 깊이에서 탐색을 멈춥니다. 이 문제에는 횟수 제한이 없고 80번 넘게 필요한 보드도 "
        "있습니다."},
       {"Remove the cap: a visited set of (red, blue) positions ends the search by itself.",
        "깊이 제한을 없애세요. (빨강, 파랑) 위치를 방문 처리하면 탐색은 저절로 끝납니다."}},
      {"both-fall-stops-short",
       {"When both marbles would fall in, the program leaves them just short of the hole and "
        "searches on. That tilt loses, so the position does not exist.",
        "두 구슬이 모두 빠지는 경우에 구멍 바로 앞에 세워 두고 탐색을 계속합니다. 그 기울이기는 "
        "실패이므로 그런 상태는 없습니다."},
       {"Discard a tilt as soon as blue reaches the hole, before you separate the marbles.",
        "구슬을 떼어 놓기 전에, 파란 구슬이 구멍에 닿았으면 그 기울이기를 버리세요."}},
      {"both-fall-wins",
       {"The program counts it as a win when both marbles fall in on one tilt. Blue in the hole "
        "always loses.",
        "한 번에 두 구슬이 모두 빠져도 성공으로 칩니다. 파란 구슬이 빠지면 언제나 실패입니다."},
       {"Finish rolling both marbles, and test blue before red.",
        "두 구슬을 끝까지 굴린 뒤 파란 구슬부터 검사하세요."}},
      {"fallen-marble-blocks",
       {"The program leaves a fallen red marble on the hole, where it stops blue. A fallen marble "
        "leaves the board, so blue follows it in and the tilt loses.",
        "구멍에 빠진 빨간 구슬이 그 자리에 남아 파란 구슬을 막습니다. 빠진 구슬은 사라지므로 파란 "
        "구슬도 따라 빠져 실패합니다."},
       {"Take a marble off the board when it falls, and separate the two only away from the hole.",
        "빠진 구슬은 보드에서 치우고, 구멍이 아닌 칸에서 겹칠 때만 떼어 놓으세요."}},
      {"continues-after-blue-falls",
       {"The program plays on after blue has fallen in. That ends the game, whatever red does "
        "later.",
        "파란 구슬이 빠진 뒤에도 계속 진행합니다. 그 순간 실패이며 나중에 빨간 구슬이 빠져도 "
        "소용없습니다."},
       {"Never queue, or recurse into, a position in which blue has fallen.",
        "파란 구슬이 빠진 상태는 큐에 넣거나 재귀 호출하지 마세요."}},
      {"fixed-move-order",
       {"The program always moves the same marble first. If that one is behind, it stops at the "
        "other, which is about to roll away.",
        "항상 같은 구슬을 먼저 움직입니다. 그 구슬이 뒤에 있으면 곧 굴러갈 앞 구슬에 막혀 일찍 "
        "멈춥니다."},
       {"Move the marble that is in front first, or repeat until neither moves.",
        "기울인 방향으로 앞에 있는 구슬부터 움직이거나, 둘 다 멈출 때까지 반복하세요."}},
      {"collision-reversed",
       {"When the marbles end on one cell, the program can move the wrong one back. They then pass "
        "through each other.",
        "두 구슬이 같은 칸에 도착했을 때 엉뚱한 구슬을 뒤로 물립니다. 그러면 구슬이 서로를 "
        "통과하게 됩니다."},
       {"The marble that rolled farther started behind: move that one back a cell.",
        "더 많이 구른 구슬이 뒤에 있던 구슬입니다. 그 구슬을 한 칸 물리세요."}},
      {"marbles-overlap",
       {"The program lets both marbles rest on one cell. The one behind must stop a cell earlier.",
        "두 구슬이 같은 칸에 멈추는 것을 허용합니다. 뒤에 있던 구슬은 한 칸 앞에서 멈춰야 합니다."},
       {"After rolling, if they share a cell other than the hole, move back the one that rolled "
        "farther.",
        "굴린 뒤 구멍이 아닌 같은 칸에 있으면 더 많이 구른 구슬을 한 칸 물리세요."}},
      {"start-cells-block",
       {"The program treats a marble's starting cell as an obstacle after the marble has left it. "
        "The letter is probably still on the board.",
        "구슬이 떠난 뒤에도 처음 있던 칸을 장애물로 봅니다. 보드에 그 글자가 남아 있는 것 "
        "같습니다."},
       {"Replace R and B with '.' once you have their positions, or stop only at '#'.",
        "위치를 기억한 뒤 R과 B를 '.'으로 바꾸거나, '#'에서만 멈추게 하세요."}},
      {"board-not-restored",
       {"The program does not fully undo one tilt before it tries the next. Later tilts start from "
        "a board that earlier ones changed.",
        "한 방향을 시도한 뒤 원래대로 되돌리지 않고 다음 방향을 시도합니다. 뒤의 시도가 앞의 "
        "시도로 바뀐 보드에서 시작합니다."},
       {"Keep the board unchanged and pass the two positions along, or tilt a copy.",
        "보드는 그대로 두고 두 구슬의 위치만 넘기거나, 복사본을 기울이세요."}},
      {"ignores-blue",
       {"The program answers as if there were no blue marble. Blue can block red, help it to stop, "
        "and lose the game by falling in.",
        "파란 구슬이 없는 것처럼 답합니다. 파란 구슬은 빨간 구슬을 막기도 하고, 구멍에 빠지면 "
        "실패입니다."},
       {"Make a position the pair (red, blue), and roll both on every tilt.",
        "상태를 (빨강, 파랑) 쌍으로 두고 매번 두 구슬을 함께 굴리세요."}},
      {"visited-red-only",
       {"The program remembers visited positions by red's cell alone. The same cell with blue "
        "elsewhere is a different position, and may be the one that wins.",
        "빨간 구슬의 위치만으로 방문 처리를 합니다. 파란 구슬의 위치가 다르면 다른 상태이고, 그 "
        "상태에서만 성공할 수도 있습니다."},
       {"Key the visited set by all four coordinates.",
        "두 구슬의 좌표 네 개를 모두 방문 배열에 쓰세요."}},
      {"first-answer-dfs",
       {"The program searches depth-first and keeps the first way that it reaches. That need not "
        "be the shortest.",
        "깊이 우선으로 탐색하면서 처음 도달한 경로를 그대로 씁니다. 그것이 가장 짧다는 보장은 "
        "없습니다."},
       {"Search breadth-first, or try every sequence and keep the minimum.",
        "너비 우선 탐색을 쓰거나, 모든 경우를 끝까지 보고 최솟값을 고르세요."}},
      {"dfs-never-revisits",
       {"The program searches depth-first and never returns to a visited position. If it first "
        "gets there by a long way, too few of the ten tilts are left, and the short way is never "
        "tried.",
        "깊이 우선으로 탐색하면서 한 번 방문한 상태는 다시 보지 않습니다. 그 상태에 먼 길로 먼저 "
        "도달하면 남은 횟수가 모자라고, 가까운 길은 시도하지 않게 됩니다."},
       {"Search breadth-first, or return to a position whenever you reach it in fewer tilts.",
        "너비 우선 탐색을 쓰거나, 더 적은 횟수로 도달한 상태는 다시 탐색하세요."}},
      {"count-off-by-one",
       {"The program's count is off by one. Every tilt counts, the winning one included.",
        "횟수가 하나씩 어긋납니다. 구슬이 빠지는 마지막 기울이기까지 모두 세어야 합니다."},
       {"Trace sample 1, whose answer is 1.", "답이 1인 예제 1을 손으로 따라가 보세요."}},
      {"zero-for-unsolvable",
       {"The program prints 0 when it finds no way. This problem wants -1.",
        "방법이 없을 때 0을 출력합니다. 이 문제에서는 -1을 출력해야 합니다."},
       {"Change the value that you print when the search ends without a win.",
        "탐색이 실패로 끝났을 때 출력하는 값을 바꾸세요."}},
      {"minus-one-for-unsolvable",
       {"The program prints -1 when it finds no way. This problem wants 0.",
        "방법이 없을 때 -1을 출력합니다. 이 문제에서는 0을 출력해야 합니다."},
       {"Print only 1 or 0.", "1 또는 0만 출력하세요."}},
      {"sentinel-for-unsolvable",
       {"The program prints a large number when it finds no way. That is probably the value that "
        "the minimum started from.",
        "방법이 없을 때 큰 수를 출력합니다. 최솟값 변수의 초깃값인 것 같습니다."},
       {"Print -1 if the minimum was never lowered.",
        "최솟값이 한 번도 갱신되지 않았으면 -1을 출력하세요."}},
      {"silent-when-unsolvable",
       {"The program prints nothing when it finds no way. That case has an answer too.",
        "방법이 없을 때 아무것도 출력하지 않습니다. 그 경우에도 답을 출력해야 합니다."},
       {"Print the answer for 'no way' after the search loop ends.",
        "탐색 반복문이 끝난 뒤에 실패했을 때의 답을 출력하세요."}},
      {"sibling-problem",
       {"The program answers another of the four Marble Escape problems. They share the rules and "
        "differ in what is printed and in the limit.",
        "구슬 탈출 네 문제 중 다른 문제의 답을 출력합니다. 규칙은 같고 출력과 횟수 제한만 "
        "다릅니다."},
       {"Check --problem: 13459 wants 1 or 0, 13460 the count up to ten, 15644 the tilts too, and "
        "15653 has no limit.",
        "--problem을 확인하세요. 13459는 1 또는 0, 13460은 열 번 이하의 횟수, 15644는 방향까지 "
        "출력하고 15653은 제한이 없습니다."}},
      {"debug-output",
       {"The program prints something else before its answer. The judge compares all of the "
        "output.",
        "답 앞에 다른 내용을 출력합니다. 채점기는 출력 전체를 비교합니다."},
       {"Remove debugging prints and input prompts, or send them to stderr.",
        "디버깅용 출력과 입력 안내문을 지우거나 stderr로 보내세요."}},
      {"extra-output",
       {"The program prints more after its answer. The judge compares all of the output.",
        "답을 출력한 뒤에 다른 내용을 더 출력합니다. 채점기는 출력 전체를 비교합니다."},
       {"End the program once the answer is printed: 'break' leaves only the inner loop.",
        "답을 출력하면 프로그램을 끝내세요. break는 안쪽 반복문만 빠져나갑니다."}},
      {"digit-zero-hole",
       {"The program looks for the digit 0, but the hole is the letter O. It answers rightly on "
        "boards that have a 0 there.",
        "숫자 0을 찾지만 구멍은 알파벳 O입니다. 구멍을 0으로 바꾼 보드에서는 맞게 답합니다."},
       {"Compare with the capital letter 'O'.", "대문자 'O'와 비교하세요."}},
      {"newlines-as-cells",
       {"The program reads line ends as if they were cells. It answers rightly when they are taken "
        "out of the input.",
        "줄바꿈 문자를 칸으로 읽습니다. 입력에서 줄바꿈을 빼면 맞게 답합니다."},
       {"Read each row as a string, or put a space before %c.",
        "한 줄씩 문자열로 읽거나 %c 앞에 공백을 넣으세요."}},
      {"swapped-dimensions",
       {"The program takes the first number for the width. It answers rightly when the two numbers "
        "are swapped.",
        "첫 번째 수를 가로 크기로 읽습니다. 두 수를 바꿔 주면 맞게 답합니다."},
       {"N, the number of rows, comes first; M is the length of a row.",
        "행의 수 N이 먼저 오고, M은 한 행의 길이입니다."}},
  };
  for (const Mistake& mistake : mistakes) {
    if (mistake.id == id) return mistake;
  }
  throw HarnessError("no mistake is called " + std::string(id));
}

}  // namespace grader::marble
