# What `cmake --install` and CPack ship. Cases, templates and defaults are inside the binary, and
# no solution to any problem is shipped, so a teacher can hand a package to students.

install(TARGETS grader DESTINATION bin)
install(FILES README.md config.yaml DESTINATION share/doc/grader)
install(DIRECTORY docs DESTINATION share/doc/grader)
install(DIRECTORY integrations DESTINATION share/grader USE_SOURCE_PERMISSIONS OPTIONAL)

# The tarball alone also carries the shared libraries. DT_RPATH, unlike DT_RUNPATH, applies to the
# libraries' own dependencies too.
set_target_properties(grader PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/grader")
target_link_options(grader PRIVATE -Wl,--disable-new-dtags)
install(SCRIPT cmake/bundle_libraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/package_contents.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Grader maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pypy3, default-jdk-headless, nodejs, rustc, golang-go, kotlin, mono-mcs")
include(CPack)
