grader_module(package grader_program)
