grader_module(source grader_base)
