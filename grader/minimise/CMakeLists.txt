grader_module(minimise grader_search)
