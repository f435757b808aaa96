grader_module(hunt grader_judge)
