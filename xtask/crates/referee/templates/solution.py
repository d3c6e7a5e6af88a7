import sys


def main() -> None:
    n = int(sys.stdin.readline())
    print(n)


main()
