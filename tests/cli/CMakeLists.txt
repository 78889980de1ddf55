if(NOT GLS254_PROVIDER OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../support/openssl.cmake)

# gls254_cli_test(NAME SCRIPT [RELEASES release...] [LABELS label...] [NEEDS found...] [ENVIRONMENT name=value...])
# Runs a script that sources lib.sh, as NAME_RELEASE, on each release of OpenSSL.
function(gls254_cli_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "RELEASES;LABELS;NEEDS;ENVIRONMENT")
  if(NOT arg_RELEASES)
    set(arg_RELEASES ${OPENSSL_RELEASES})
  endif()
  foreach(release ${arg_RELEASES})
    gls254_test(${name}_${release} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}
      LABELS ${arg_LABELS} NEEDS OPENSSL_PROGRAM_${release} ${arg_NEEDS}
      ENVIRONMENT OPENSSL=${OPENSSL_PROGRAM_${release}} OPENSSL_MODULES=${OPENSSL_MODULES_${release}}
        SOURCE_DIR=${PROJECT_SOURCE_DIR} PRELOAD=${GLS254_PRELOAD} ${arg_ENVIRONMENT})
  endforeach()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM parts REPLACE /CMakeLists.txt "")
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
