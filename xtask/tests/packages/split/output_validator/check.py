import sys
from pathlib import Path

total = int(Path(sys.argv[1]).read_text())
parts = [int(part) for part in sys.stdin.read().split()]
if len(parts) == 2 and min(parts) > 0 and sum(parts) == total:
    sys.exit(42)
Path(sys.argv[3], "judgemessage.txt").write_text(f"the sum must be {total}")
sys.exit(43)
