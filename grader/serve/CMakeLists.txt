grader_module(serve grader_jobs)
