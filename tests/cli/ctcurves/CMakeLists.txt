add_library(ctcurves_spy MODULE spy.c)
target_include_directories(ctcurves_spy PRIVATE ${OPENSSL_INCLUDE_DIR})
target_link_libraries(ctcurves_spy PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(ctcurves_spy PROPERTIES PREFIX "" OUTPUT_NAME ctcurves)

foreach(name commands tls)
  gls254_cli_test(ctcurves_${name} ${name}.sh ENVIRONMENT SPY_FOLDER=${CMAKE_CURRENT_BINARY_DIR})
endforeach()
