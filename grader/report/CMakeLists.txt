grader_module(report grader_course)
