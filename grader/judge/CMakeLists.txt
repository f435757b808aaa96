grader_module(judge grader_program)
