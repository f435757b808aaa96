find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
# Only its headers are used.
find_path(TOML_INCLUDE toml++/toml.h REQUIRED)

grader_module(packages grader_input grader_statement grader_program LibArchive::LibArchive)
target_link_libraries(grader_packages PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)
target_include_directories(grader_packages SYSTEM PRIVATE ${TOML_INCLUDE})
set_source_files_properties(formats/library_checker_info.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
