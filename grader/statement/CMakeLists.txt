foreach(library gumbo md4c md4c-html pcre2-8)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND libraries ${${library}_LIBRARY})
endforeach()

grader_module(statement grader_base ${libraries})
