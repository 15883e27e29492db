problem_format_version: 2025-09
name: Largest
limits:
  time_limit: 2
