if(NOT GLS254_PROVIDER OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../../support/openssl.cmake)

gls254_evp_test(provider_vectors SOURCES vectors.c evp.c LIBRARIES gls254_static)
foreach(name keys signatures randomness)
  gls254_evp_test(provider_${name} SOURCES ${name}.c evp.c)
endforeach()
gls254_evp_test(provider_tls SOURCES tls.c tls_pair.c evp.c)
gls254_evp_test(provider_wiping SOURCES wiping.c heap.c evp.c)
find_package(Threads REQUIRED)
gls254_evp_test(provider_life_cycle SOURCES life_cycle.c heap.c evp.c LIBRARIES Threads::Threads LABELS ci)
gls254_evp_test(provider_allocations SOURCES allocations.c heap.c evp.c LABELS ci)

gls254_evp_test(provider_threads SOURCES threads.c evp.c LIBRARIES Threads::Threads)

# The same under ThreadSanitizer, with the provider and the core's one piece of state, its choice of back end,
# instrumented. libcrypto is not, so what it does itself is left out.
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
check_c_source_compiles("int main(void) { return 0; }" HAVE_TSAN)
if(HAVE_TSAN)
  gls254_rebuild_module(gls254_module_tsan gls254 system ${CMAKE_CURRENT_BINARY_DIR}/tsan)
  target_sources(gls254_module_tsan PRIVATE ${PROJECT_SOURCE_DIR}/core/gls254/backend.c)
  target_include_directories(gls254_module_tsan PRIVATE $<TARGET_PROPERTY:gls254_objects,INCLUDE_DIRECTORIES>)
  target_compile_definitions(gls254_module_tsan PRIVATE $<TARGET_PROPERTY:gls254_objects,COMPILE_DEFINITIONS>)
  gls254_test_program(provider_threads_tsan SOURCES threads.c evp.c LIBRARIES openssl_system Threads::Threads)
  foreach(target gls254_module_tsan provider_threads_tsan)
    target_compile_options(${target} PRIVATE -fsanitize=thread -g)
    target_link_options(${target} PRIVATE -fsanitize=thread)
  endforeach()
endif()
set(tsan NEEDS HAVE_TSAN LABELS ci ENVIRONMENT OPENSSL_MODULES=${CMAKE_CURRENT_BINARY_DIR}/tsan
  OPENSSL_CONF=/dev/null TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp)
gls254_test(provider_threads_tsan COMMAND provider_threads_tsan ${tsan})
gls254_test(provider_threads_tsan_planted COMMAND provider_threads_tsan race ${tsan})
set_tests_properties(provider_threads_tsan_planted PROPERTIES
  PASS_REGULAR_EXPRESSION "SUMMARY: ThreadSanitizer: data race [^\n]*provider/")
