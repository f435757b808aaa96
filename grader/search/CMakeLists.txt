grader_module(search grader_judge)
