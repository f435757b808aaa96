grader_module(source grader_base)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
target_include_directories(grader_source SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
