if(NOT GLS254_PROVIDER OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../../support/openssl.cmake)

set(unit ${PROJECT_SOURCE_DIR}/tests/unit)
foreach(release system 3.5)
  if(OPENSSL_PROGRAM_${release})
    set(program bench_ctcurves_tls_${release})
    add_executable(${program} handshakes.c ${unit}/ctcurves/libraries.c ${unit}/provider/tls_pair.c
      ${unit}/provider/shortcuts.c)
    target_include_directories(${program} PRIVATE ${unit}/ctcurves ${unit}/provider)
    target_compile_definitions(${program} PRIVATE
      MODULES_DIR="${OPENSSL_MODULES_${release}}" ALL_TYPES_CNF="${unit}/ctcurves/all_types.cnf")
    target_link_libraries(${program} PRIVATE bench_support openssl_${release})
    add_dependencies(${program} ctcurves_module)
  endif()
endforeach()
