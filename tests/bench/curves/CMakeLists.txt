if(NOT GLS254_PROVIDER)
  return()
endif()
find_library(SODIUM sodium REQUIRED)

add_executable(bench_curves main.c evp.c s2n.c sodium.c)
target_link_libraries(bench_curves PRIVATE bench_support curves_static OpenSSL::Crypto ${SODIUM}
  $<TARGET_NAME_IF_EXISTS:peer_s2n>)
target_compile_definitions(bench_curves PRIVATE CTCURVES_MODULE="$<TARGET_FILE:ctcurves_module>")
add_dependencies(bench_curves ctcurves_module)
