# A right attempt at 1912, the best run of a list.
# small: an-empty-run :: best = values[0] ==> best = 0
# large: summing-again :: max(run, 0) + value ==> max(run, 0) + value + 0 * sum(values)

with open(0) as stdin:
    _, *values = map(int, stdin.read().split())
best = values[0]
run = 0
for value in values:
    run = max(run, 0) + value
    best = max(best, run)
print(best)
