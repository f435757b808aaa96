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
grader_embed(grader_base ${PROJECT_SOURCE_DIR}/config.yaml ${PROJECT_SOURCE_DIR}/locale/ko.json
             ${cases} ${assets})
