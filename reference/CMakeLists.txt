grader_module(reference grader_problem)
# The search looks at millions of boards, which is too slow unoptimised even when debugging.
target_compile_options(grader_reference PRIVATE -O2)

# The tool that regenerates cases/marble-escape/. Users do not need it.
if(GRADER_TESTS)
  file(GLOB sources CONFIGURE_DEPENDS curation/*.cpp)
  add_executable(curate-boards ${sources})
  target_link_libraries(curate-boards PRIVATE grader_reference)
  target_compile_options(curate-boards PRIVATE -O2)
endif()
