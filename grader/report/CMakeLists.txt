find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

grader_module(report grader_course grader_regress pugixml::pugixml)
target_include_directories(grader_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
