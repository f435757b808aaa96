grader_module(infer grader_input)
