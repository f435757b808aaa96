grader_module(sandbox grader_base)
