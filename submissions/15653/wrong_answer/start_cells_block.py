from collections import deque

n, m = map(int, input().split())
graph = []
for i in range(n):
    graph.append(list(input()))
    for j in range(m):
        if graph[i][j] == 'R':
            red = i, j
        if graph[i][j] == 'B':
            blue = i, j


def go(me, other, d):
    while me and graph[me[0] + d[0]][me[1] + d[1]] in '.O':
        ahead = me[0] + d[0], me[1] + d[1]
        if ahead == other:
            break
        me = ahead if graph[ahead[0]][ahead[1]] == '.' else None
    return me


def bfs(red, blue):
    q, visit, count = deque([(red, blue)]), [(red, blue)], 0
    while q:
        count += 1
        for _ in range(len(q)):
            red, blue = q.popleft()
            for d in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                r = go(red, blue, d)
                b = go(blue, r, d)
                r = go(r, b, d)
                if b and not r:
                    return count
                if b and (r, b) not in visit:
                    visit.append((r, b))
                    q.append((r, b))
    return -1


print(bfs(red, blue))
