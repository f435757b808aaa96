# Builds the .cpp files under the current folder as the library grader_<name>, leaving out assets
# and the folders of separate programs.
function(grader_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "^(assets|curation|supervisor)/")
  add_library(grader_${name} STATIC ${sources})
  target_include_directories(grader_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(grader_${name} PUBLIC ${ARGN})
endfunction()

# Compiles files into a target as the table that base/resources.h reads. Each is known by its
# path from the project's root or, if it is within GRADER_JAVASCRIPT, as libraries/PATH.
function(grader_embed target)
  set(blobs "")
  set(rows "")
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
    string(REPLACE "${GRADER_JAVASCRIPT}/" "libraries/" library ${file})
    if(NOT library STREQUAL file)
      set(name ${library})
    endif()
    string(MD5 id ${name})
    string(APPEND blobs
      "asm(\".pushsection .rodata\\n begin_${id}: .incbin \\\"${file}\\\"\\n end_${id}:\\n .popsection\");\n"
      "extern \"C\" __attribute__((visibility(\"hidden\"))) const char begin_${id}[], end_${id}[];\n")
    string(APPEND rows "{\"${name}\", {begin_${id}, end_${id}}},\n")
  endforeach()
  set(table ${CMAKE_CURRENT_BINARY_DIR}/resource_table.cpp)
  file(GENERATE OUTPUT ${table} CONTENT "#include \"grader/base/resources.h\"
${blobs}
const std::vector<grader::Resource>& grader::all_resources() {
  static const std::vector<Resource> table{${rows}};
  return table;
}
")
  set_source_files_properties(${table} PROPERTIES
    OBJECT_DEPENDS "${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${table})
endfunction()
