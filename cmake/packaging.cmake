# What `cmake --install` and CPack ship. Cases, templates and defaults are inside the binary, and
# no solution to any problem is shipped, so a teacher can hand a package to students.

install(TARGETS grader DESTINATION bin)
install(FILES README.md config.yaml DESTINATION share/doc/grader)
install(DIRECTORY docs DESTINATION share/doc/grader)
install(DIRECTORY integrations DESTINATION share/grader USE_SOURCE_PERMISSIONS OPTIONAL)
foreach(library codemirror katex)  # They are compiled in.
  install(FILES /usr/share/doc/libjs-${library}/copyright
          DESTINATION share/doc/grader/licences/${library})
endforeach()
install(CODE "set(grader \"$<TARGET_FILE:grader>\")")
install(SCRIPT cmake/install_generated.cmake)

if(GRADER_TOOLCHAIN)
  # The tarball carries its shared libraries. DT_RPATH, unlike DT_RUNPATH, comes before
  # LD_LIBRARY_PATH, which a cluster's modules fill with other versions of them.
  set_target_properties(grader PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/grader")
  set_target_properties(grader-supervisor PROPERTIES INSTALL_RPATH "$ORIGIN/../../lib/grader")
  foreach(program grader grader-supervisor)
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags,--as-needed)
  endforeach()
  install(CODE "set(toolchain \"${GRADER_TOOLCHAIN}\")\nset(CMAKE_STRIP \"${CMAKE_STRIP}\")")
  install(SCRIPT cmake/bundle_libraries.cmake)
  install(SCRIPT cmake/bundle_licences.cmake)
  set(CPACK_GENERATOR TGZ)
else()
  set(CPACK_GENERATOR DEB)
endif()

set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Grader maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pypy3, default-jdk-headless, nodejs, rustc, golang-go, kotlin, mono-mcs")
include(CPack)
