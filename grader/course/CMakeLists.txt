find_package(LibArchive REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

grader_module(course grader_check)
target_link_libraries(grader_course PRIVATE LibArchive::LibArchive ${UTF8PROC_LIBRARY})
