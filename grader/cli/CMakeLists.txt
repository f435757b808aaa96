find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grader ${sources})
target_link_libraries(grader PRIVATE grader_serve CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)
