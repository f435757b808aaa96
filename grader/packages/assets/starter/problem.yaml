# This folder works as it is, for a problem that asks for a sum. Make it yours:
#   1. Replace reference.py with a solution that you trust, as reference.<its extension>.
#   2. Put the statement's samples in samples/, as NAME.in with NAME.out or NAME.ans.
#   3. Describe the input in input.yaml.
# Hidden cases of your own go in tests/. Programs to keep an eye on go in submissions/accepted/,
# submissions/wrong_answer/ and so on, where `grader regress` checks them.
format: 1
title: Sum of an array

limits:
  time: 2       # CPU seconds, before a language's allowance
  memory: 512   # MB
  # reference_time: 5   # Inputs that take the reference longer are run only for time and crashes.

# What must match: tokens (the words), lines (their layout too), exact, or numbers (only those).
# ignore-case and ignore-prompts can be added.
# compare: lines, ignore-case

# How `grader grade` shares out the score. A folder within tests/ can be named as a group too.
# groups: {samples: 10, generated: 70, largest: 20}

# For answers with decimals: the absolute or relative error to accept.
# tolerance: 1e-6

# Optional programs, in any supported language, are found by their names:
#   generator.py   prints an input; its last argument is a seed
#   validator.py   reads an input, and exits with 42 if it is valid
#   checker.py     for many right answers: gets the paths of the input, the answer and a feedback
#                  folder, reads the output, and exits with 42 to accept or 43 to reject
# generator_args: "{size:1000}"   # A size that grows to 1000, given before the seed.
# testlib: true                   # The validator and checker use testlib.h instead.
