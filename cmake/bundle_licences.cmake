# Copies the licences of the `bundled` libraries and of those compiled in, and lists their versions.
# It is an error for one to have none.
cmake_policy(VERSION 3.22)
set(licences $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/doc/grader/licences)

function(ship_licence package)
  foreach(path IN LISTS ARGN)
    file(COPY ${path} DESTINATION ${licences}/${package})
  endforeach()
endfunction()

set(versions "")
file(GLOB records ${toolchain}/libraries/conda-meta/*.json
     ${toolchain}/compiler/conda-meta/libboost-[0-9h]*.json)
set(unlicensed ${bundled})
foreach(record IN LISTS records)
  file(READ ${record} json)
  foreach(field name version build license files extracted_package_dir)
    string(JSON ${field} GET "${json}" ${field})
  endforeach()
  set(used FALSE)
  foreach(library IN LISTS bundled)
    string(FIND "${files}" "\"lib/${library}\"" place)
    if(place GREATER -1)
      set(used TRUE)
      list(REMOVE_ITEM unlicensed ${library})
    endif()
  endforeach()
  if(NOT used AND NOT name MATCHES "^(cli11|libboost-headers|nlohmann_json)$")
    continue()
  endif()

  if(name MATCHES "^lib(gcc|stdcxx)$")
    ship_licence(${name} /usr/share/common-licenses/GPL-3
                 ${toolchain}/libraries/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION)
  elseif(name STREQUAL pugixml)  # Its package only names the licence.
    ship_licence(${name} /usr/share/doc/libpugixml-dev/copyright)
  else()
    ship_licence(${name} ${extracted_package_dir}/info/licenses/)
  endif()
  string(APPEND versions "${name} ${version}, conda-forge's build ${build}: ${license}\n")
endforeach()
foreach(name gumbo md4c)
  ship_licence(${name} /usr/share/doc/lib${name}-dev/copyright)
  list(FILTER unlicensed EXCLUDE REGEX "^lib${name}")
  execute_process(COMMAND dpkg-query --show --showformat=\${Version} lib${name}-dev
                  OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND versions "${name} ${version}, Debian's build\n")
endforeach()
# Gumbo's notice only points to its licence.
ship_licence(gumbo /usr/share/common-licenses/Apache-2.0)
if(unlicensed)
  message(FATAL_ERROR "No licence was found for ${unlicensed}")
endif()

ship_licence(dtl /usr/share/doc/libdtl-dev/copyright)
ship_licence(tomlplusplus /usr/share/doc/libtomlplusplus-dev/copyright)
ship_licence(mustache /usr/share/doc/libkainjow-mustache-dev/copyright)
file(WRITE ${licences}/versions.txt "${versions}")
