grader_module(stress grader_check)
