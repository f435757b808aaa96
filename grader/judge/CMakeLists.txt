grader_module(judge grader_oracle)
