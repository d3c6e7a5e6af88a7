import random
import sys

random.seed(sys.argv[1])
n = random.randint(1, 5)
print(n)
print(*(random.randint(1, 9) for _ in range(n)))
