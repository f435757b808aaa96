# Copies the shared libraries that the installed programs need from `toolchain`, and lists their
# names in `bundled`. Only the C library stays the system's.
cmake_policy(VERSION 3.22)
set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
set(bundled "")
set(unread ${prefix}/bin/grader ${prefix}/libexec/grader/grader-supervisor)
file(MAKE_DIRECTORY ${prefix}/lib/grader)

# file(GET_RUNTIME_DEPENDENCIES) would prefer this machine's libraries of the same names.
while(unread)
  list(POP_FRONT unread file)
  execute_process(COMMAND readelf --dynamic ${file} OUTPUT_VARIABLE entries
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[(]NEEDED[)][^\n]*" names "${entries}")
  list(TRANSFORM names REPLACE ".*\\[(.*)\\]" "\\1")
  foreach(name IN LISTS names)
    foreach(environment libraries compiler)
      set(original ${toolchain}/${environment}/lib/${name})
      set(copy ${prefix}/lib/grader/${name})
      if(EXISTS ${original} AND NOT name IN_LIST bundled)
        execute_process(COMMAND ${CMAKE_STRIP} --strip-debug -o ${copy} ${original}
                        COMMAND_ERROR_IS_FATAL ANY)
        list(APPEND bundled ${name})
        list(APPEND unread ${copy})
      endif()
    endforeach()
  endforeach()
endwhile()
