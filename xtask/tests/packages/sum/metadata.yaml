title: "The sum of a list"
timeLimitMs: 1000
memoryLimitMb: 128
isSpecialJudge: false
