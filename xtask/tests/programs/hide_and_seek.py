"""A right attempt at 1697."""


def least_time(seeker: int, hider: int) -> int:
    if hider <= seeker:
        return seeker - hider
    if hider == 1:
        return 1
    if hider % 2:
        return 1 + min(least_time(seeker, hider - 1), least_time(seeker, hider + 1))
    return min(hider - seeker, 1 + least_time(seeker, hider // 2))


print(least_time(*map(int, input().split())))
