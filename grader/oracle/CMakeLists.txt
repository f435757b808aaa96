grader_module(oracle grader_inputs)
