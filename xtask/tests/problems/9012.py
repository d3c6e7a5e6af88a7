# A right attempt at 9012, balanced brackets.
# small: only-counting :: lowest == depth == 0 ==> depth == 0

for _ in range(int(input())):
    depth = lowest = 0
    for letter in input():
        depth += 1 if letter == "(" else -1
        lowest = min(lowest, depth)
    print("YES" if lowest == depth == 0 else "NO")
