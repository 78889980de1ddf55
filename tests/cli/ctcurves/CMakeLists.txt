add_library(ctcurves_spy MODULE spy.c)
target_include_directories(ctcurves_spy PRIVATE ${OPENSSL_INCLUDE_DIR})
target_link_libraries(ctcurves_spy PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(ctcurves_spy PROPERTIES PREFIX "" OUTPUT_NAME ctcurves)

set(spy SPY_FOLDER=${CMAKE_CURRENT_BINARY_DIR})
foreach(name commands tls)
  gls254_cli_test(ctcurves.${name} ${name}.sh ENVIRONMENT ${spy})
  gls254_cli_test(ctcurves.ec_${name} ec_${name}.sh LABELS ci ENVIRONMENT ${spy})
endforeach()

# The system's programs, on their own OpenSSL and on the newer one of the same major version.
find_program(NGINX nginx PATHS /usr/sbin ${GLS254_TOOLS}/nginx/usr/sbin)
find_program(CURL curl)
gls254_cli_test(ctcurves.programs programs.sh RELEASES system 3.5 LABELS ci NEEDS NGINX CURL PYTHON
  ENVIRONMENT ${spy} NGINX=${NGINX} CURL=${CURL} PYTHON=${PYTHON})
