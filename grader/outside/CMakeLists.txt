find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)

grader_module(outside grader_infer grader_program)
target_link_libraries(grader_outside PRIVATE LibArchive::LibArchive pugixml::pugixml)
