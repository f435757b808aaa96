# -DGRADER_SANITIZE=address,undefined or thread. With Clang, adding fuzzer-no-link builds tests/fuzz/.
set(GRADER_SANITIZE "" CACHE STRING "Sanitizers to build with")

if(GRADER_SANITIZE)
  add_compile_options(-fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${GRADER_SANITIZE})
  # The supervisor shares memory with its children until they exec, and its size is the floor of
  # every memory measurement, so it stays plain.
  cmake_language(DEFER CALL target_compile_options grader-supervisor PRIVATE -fno-sanitize=all)
  cmake_language(DEFER CALL target_link_options grader-supervisor PRIVATE -fno-sanitize=all)
endif()

# Unoptimised, these are too slow for a fuzzer to get far. The rest is not worth the compile time.
if(GRADER_SANITIZE MATCHES fuzzer)
  cmake_language(DEFER CALL set_property TARGET grader_base grader_input grader_source
                 APPEND PROPERTY COMPILE_OPTIONS -O1)
endif()
