# Builds with what scripts/tarball/toolchain put in GRADER_TOOLCHAIN, and finds nothing else.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GRADER_TOOLCHAIN)
set(target x86_64-conda-linux-gnu)
set(CMAKE_C_COMPILER ${GRADER_TOOLCHAIN}/compiler/bin/${target}-gcc)
set(CMAKE_CXX_COMPILER ${GRADER_TOOLCHAIN}/compiler/bin/${target}-g++)
set(CMAKE_CXX_FLAGS_INIT "-isystem ${GRADER_TOOLCHAIN}/libraries/${target}/sysroot/usr/include")

set(CMAKE_PREFIX_PATH ${GRADER_TOOLCHAIN}/libraries ${GRADER_TOOLCHAIN}/compiler)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# GNU libiconv holds every encoding. The C library's are modules, which a host may lack.
set(Iconv_IS_BUILT_IN FALSE)
