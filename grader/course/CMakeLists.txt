find_package(LibArchive REQUIRED)

grader_module(course grader_check)
target_link_libraries(grader_course PRIVATE LibArchive::LibArchive)
