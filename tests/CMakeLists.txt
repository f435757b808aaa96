find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(GRADER_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# Test code is not worth the optimiser's time.
add_compile_options(-O0)

# One GoogleTest program for each module that has tests: tests/<module>/ gives <module>_test.
foreach(module base problem input statement infer source sandbox program packages inputs oracle judge search minimise explain repair check course regress stress report reference jobs serve)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*_test.cpp)
  if(sources)
    add_executable(${module}_test ${sources})
    target_link_libraries(${module}_test PRIVATE
      grader_${module} GTest::gmock GTest::gtest_main rapidcheck)
    target_compile_definitions(${module}_test PRIVATE GRADER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_test(NAME ${module} COMMAND ${module}_test --gtest_brief=1)
    set_tests_properties(${module} PROPERTIES ENVIRONMENT
      "RC_PARAMS=seed=1;GRADER_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")
  endif()
endforeach()
target_link_libraries(minimise_test PRIVATE grader_input)
target_link_libraries(explain_test PRIVATE grader_input)

file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ e2e_ name ${name})
  add_test(NAME ${name} COMMAND ${GRADER_PYTHON} -B -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GRADER_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

# The distribution's tools come first: a version manager's Python starts several times as slowly.
get_directory_property(groups TESTS)
set_tests_properties(${groups} PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:/usr/bin)

# A folder that needs more than the above brings its own CMakeLists.txt.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra IN LISTS extras)
  get_filename_component(folder ${extra} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
