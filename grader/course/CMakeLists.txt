grader_module(course grader_hunt)
