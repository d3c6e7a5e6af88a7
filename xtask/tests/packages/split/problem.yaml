problem_format_version: 2025-09
name: Two positive numbers with a given sum
limits:
  time_limit: 1.5
  memory: 64
