cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds, minimises and explains the inputs that a program gets wrong")

option(GRADER_TESTS "Build the tests and benchmarks" OFF)
option(GRADER_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(GRADER_WERROR)
  add_compile_options(-Werror)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)  # Keeps fmt::format in <fmt/core.h>.
endif()

include(cmake/modules.cmake)
include(cmake/sanitizers.cmake)

# In dependency order: a module includes only those before it.
foreach(module base problem input statement infer source sandbox program packages inputs oracle judge search minimise explain repair check course regress stress report)
  add_subdirectory(grader/${module})
endforeach()
add_subdirectory(reference)
add_subdirectory(grader/jobs)
add_subdirectory(grader/serve)
add_subdirectory(grader/cli)
include(cmake/packaging.cmake)

if(GRADER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
