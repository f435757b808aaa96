find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)

grader_module(packages grader_input grader_statement grader_program LibArchive::LibArchive)
target_link_libraries(grader_packages PRIVATE pugixml::pugixml)
