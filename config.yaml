# Grader's defaults, which are compiled into the binary. To change some, put just those keys in a
# config.yaml in the folder you work in, or in a file that --config names.
format: 1

# The problem to use when neither --problem nor the file's path gives one.
problem: 13460

# How check, shrink, stress and regress look for failures.
search:
  seed: 1
  # Seconds for the search that follows the fixed suite.
  budget: 10
  # How many distinct failures to report.
  counterexamples: 3
  # After the first failure, how many more cases to search for others.
  cases_after_failure: 600
  # The rest of the suite is skipped after this many time-outs.
  timeouts: 2
  # Minimising one failure stops at whichever of these comes first.
  minimise_runs: 12000
  minimise_seconds: 15

# How grade scores a class.
grading:
  # The suite's groups. A rule is all-or-nothing or proportional.
  groups:
    samples: {weight: 10, rule: all-or-nothing}
    basics: {weight: 25, rule: proportional}
    collisions: {weight: 25, rule: proportional}
    limit: {weight: 20, rule: all-or-nothing}
    large: {weight: 20, rule: proportional}
    # Cases that the teacher added or that regress saved. An empty group counts for nothing.
    saved: {weight: 10, rule: all-or-nothing}
  # The groups of a problem that has neither the ones above nor scoring of its own share this.
  other_groups: {weight: 90, rule: proportional}
  max_score: 100
  # A program's remaining cases fail without being run after this many time-outs.
  timeouts: 2
  # Cases to search beyond the suite. A failure there is flagged, and changes no score.
  search_cases: 300
  # Runs to spend on minimising a failure for a student's feedback.
  minimise_runs: 400
  # The percentage of the score to take off for what the real judge would reject.
  penalties:
    needs-input-txt: 0
    class-not-main: 0
    debug-output: 100
  # What a feedback page shows: verdict, input (the counterexample too) or diagnosis (all).
  reveal: diagnosis
  # A download, or one student's part of it, is refused beyond these.
  archive:
    total_mb: 1024
    student_mb: 64
    files: 100000
    student_files: 5000
    nesting: 3

limits:
  time: 2
  memory: 512
  output: 8

languages: {}
