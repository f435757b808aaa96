grader_module(problem grader_base)
