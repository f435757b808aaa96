grader_module(reference grader_problem)
# The search looks at millions of boards, which is too slow unoptimised even when debugging.
target_compile_options(grader_reference PRIVATE -O2)
