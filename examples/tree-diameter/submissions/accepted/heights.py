n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    neighbours[a].append(b)
    neighbours[b].append(a)

order = [(1, 0)]
for node, parent in order:
    order.extend((near, node) for near in neighbours[node] if near != parent)
height = [0] * (n + 1)
longest = 0
for node, parent in reversed(order[1:]):
    longest = max(longest, height[parent] + height[node] + 1)
    height[parent] = max(height[parent], height[node] + 1)
print(longest)
