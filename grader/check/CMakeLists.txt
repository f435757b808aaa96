grader_module(check grader_judge)
