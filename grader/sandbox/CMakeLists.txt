find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_path(SECCOMP_INCLUDE_DIR seccomp.h REQUIRED)

grader_module(sandbox grader_base Boost::filesystem)
set_source_files_properties(launch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The supervisor links as little as it can: it starts often, and its size is the floor of every
# memory measurement.
file(GLOB sources CONFIGURE_DEPENDS supervisor/*.cpp)
add_executable(grader-supervisor ${sources} inherited_limits.cpp protocol.cpp ../base/error.cpp)
target_include_directories(grader-supervisor PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(grader-supervisor SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIR})
target_link_libraries(grader-supervisor PRIVATE ${SECCOMP_LIBRARY})
target_link_options(grader-supervisor PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,now)
set_target_properties(grader-supervisor PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/grader)
add_dependencies(grader_sandbox grader-supervisor)
install(TARGETS grader-supervisor DESTINATION libexec/grader)
