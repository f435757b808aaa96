# Print "yes" if three sticks make a triangle with some area, and otherwise "no".
# The tests have a gap on purpose, for `grader regress --strength` to find.
problem_format_version: 2025-09
name: Triangle
limits:
  time_limit: 1
