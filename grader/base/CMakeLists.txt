find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # Its name from 0.8 on.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Iconv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

grader_module(base fmt::fmt Threads::Threads yaml-cpp::yaml-cpp OpenSSL::Crypto Iconv::Iconv
              ${UTF8PROC_LIBRARY})

file(GLOB_RECURSE cases CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cases/*.txt
     ${PROJECT_SOURCE_DIR}/cases/*.in ${PROJECT_SOURCE_DIR}/cases/*.ans)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/grader/*)
list(FILTER assets INCLUDE REGEX "/grader/[a-z]+/assets/")
list(FILTER assets EXCLUDE REGEX "__pycache__")

set(GRADER_JAVASCRIPT /usr/share/javascript CACHE PATH "Holds codemirror/ (version 5) and katex/")
file(GLOB libraries RELATIVE ${GRADER_JAVASCRIPT} ${GRADER_JAVASCRIPT}/katex/fonts/*.woff2)
list(APPEND libraries katex/katex.js katex/katex.css)
foreach(file lib/codemirror.js lib/codemirror.css addon/display/placeholder.js
        addon/edit/matchbrackets.js addon/mode/simple.js addon/runmode/runmode.js
        mode/clike/clike.js mode/go/go.js
        mode/javascript/javascript.js mode/python/python.js mode/rust/rust.js)
  list(APPEND libraries codemirror/${file})
endforeach()
list(TRANSFORM libraries PREPEND ${GRADER_JAVASCRIPT}/)
foreach(file IN LISTS libraries)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "${file} is missing. Install libjs-codemirror and libjs-katex.")
  endif()
endforeach()

grader_embed(grader_base ${PROJECT_SOURCE_DIR}/config.yaml ${PROJECT_SOURCE_DIR}/locale/ko.json
             ${cases} ${assets} ${libraries})
