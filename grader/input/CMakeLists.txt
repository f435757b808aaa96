grader_module(input grader_problem)
