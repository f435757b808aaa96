from itertools import accumulate

input()
totals = list(accumulate(map(int, input().split()), initial=0))
print(max(total - lowest for total, lowest in zip(totals[1:], accumulate(totals, min))))
