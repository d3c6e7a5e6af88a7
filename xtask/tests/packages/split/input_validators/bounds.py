import sys

sys.exit(42 if 2 <= int(input()) <= 1000 else 43)
