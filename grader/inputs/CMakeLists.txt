grader_module(inputs grader_packages)
