if(NOT GLS254_PROVIDER)
  return()
endif()
find_library(GMP_LIBRARY gmp REQUIRED)

add_executable(bench_modinv main.c cases.c peers.c)
target_link_libraries(bench_modinv PRIVATE bench_support ctfield_static OpenSSL::Crypto ${GMP_LIBRARY}
  peer_crrl448 $<TARGET_NAME_IF_EXISTS:peer_s2n> $<TARGET_NAME_IF_EXISTS:peer_blst>)
