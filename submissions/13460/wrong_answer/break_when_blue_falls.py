import sys


def move(board, pos, step):
    while board[pos + step] != '#':
        pos += step
        if board[pos] == 'O':
            break
    return pos


def solution(board, width):
    queue = [(board.find('R'), board.find('B'), 1)]
    visited = set()
    head = 0
    while head < len(queue) and queue[head][2] <= 10:
        red, blue, count = queue[head]
        head += 1
        for step in (1, width, -1, -width):
            new_red, new_blue = move(board, red, step), move(board, blue, step)
            if board[new_blue] == 'O':  # 파란 구슬이 빠지면 실패
                break
            if board[new_red] == 'O':
                return count
            if new_red == new_blue:
                if abs(new_red - red) > abs(new_blue - blue):
                    new_red -= step
                else:
                    new_blue -= step
            if (new_red, new_blue) not in visited:
                visited.add((new_red, new_blue))
                queue.append((new_red, new_blue, count + 1))
    return -1


_, m, *lines = sys.stdin.read().split()
print(solution(''.join(lines), int(m)))
