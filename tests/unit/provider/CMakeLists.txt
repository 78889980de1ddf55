if(NOT GLS254_PROVIDER OR CMAKE_CROSSCOMPILING)
  return()
endif()
include(../../support/openssl.cmake)

gls254_evp_test(provider.vectors SOURCES vectors.c shortcuts.c LIBRARIES gls254_static)
foreach(name keys signatures randomness hybrid)
  gls254_evp_test(provider.${name} SOURCES ${name}.c shortcuts.c)
endforeach()
gls254_evp_test(provider.tls SOURCES tls.c tls_pair.c shortcuts.c)
find_package(Threads REQUIRED)
set_property(SOURCE wiping.c PROPERTY COMPILE_DEFINITIONS OPTIMISED=$<CONFIG:Release,RelWithDebInfo>)
gls254_evp_test(provider.wiping SOURCES wiping.c heap.c shortcuts.c LIBRARIES Threads::Threads)
gls254_evp_test(provider.life_cycle SOURCES life_cycle.c heap.c shortcuts.c LIBRARIES Threads::Threads LABELS ci)
gls254_evp_test(provider.allocations SOURCES allocations.c heap.c shortcuts.c LABELS ci)

gls254_evp_test(provider.threads SOURCES threads.c shortcuts.c LIBRARIES Threads::Threads)

# Both modules in demanding hosts.
add_compile_definitions(BOTH_CNF="${CMAKE_CURRENT_SOURCE_DIR}/both.cnf")
set(every_call every_call.c shortcuts.c)
gls254_evp_test(provider.hosts SOURCES hosts.c ${every_call} RELEASES system)
gls254_evp_test(provider.hosts SOURCES hosts.c ${every_call} RELEASES 3.5 4.0 LABELS ci)
# A sanitizer's frames are no measure, and it would report the leaks of a second libcrypto.
if(GLS254_PLAIN_BUILD)
  set(async SOURCES async.c tls_pair.c ${every_call} LIBRARIES ctfield_static)
  gls254_evp_test(provider.async ${async} RELEASES system LABELS stack)
  gls254_evp_test(provider.async ${async} RELEASES 3.5 4.0 LABELS ci stack)
  set(modules ENVIRONMENT OPENSSL_MODULES=${OPENSSL_MODULES_system})
  gls254_test(provider.async.every_size COMMAND provider.async_system all LABELS long ${modules})

  cmake_path(GET OPENSSL_CRYPTO_LIBRARY PARENT_PATH folder)
  find_library(STATIC_LIBCRYPTO libcrypto.a PATHS ${folder} NO_DEFAULT_PATH)
  if(STATIC_LIBCRYPTO)
    gls254_test_program(provider_hosts_static SOURCES hosts.c ${every_call}
      LIBRARIES ${STATIC_LIBCRYPTO} ${CMAKE_DL_LIBS} Threads::Threads)
    target_include_directories(provider_hosts_static SYSTEM PRIVATE ${OPENSSL_INCLUDE_DIR})
  endif()
  gls254_test(provider.hosts.static COMMAND provider_hosts_static NEEDS STATIC_LIBCRYPTO ${modules})
  # The modules of 3.x under 4.0, which is a second libcrypto too.
  if(OPENSSL_VERSION VERSION_LESS 4)
    gls254_test(provider.hosts.other_libcrypto COMMAND provider.hosts_4.0 LABELS ci NEEDS OPENSSL_PROGRAM_4.0 ${modules})
  endif()
endif()

# The test of threads under ThreadSanitizer, with the provider and the core's one piece of state, its choice of back end,
# instrumented. libcrypto is not, so what it does itself is left out.
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
check_c_source_compiles("int main(void) { return 0; }" HAVE_TSAN)
if(HAVE_TSAN)
  gls254_rebuild_module(gls254_module_tsan gls254 system ${CMAKE_CURRENT_BINARY_DIR}/tsan)
  target_sources(gls254_module_tsan PRIVATE ${PROJECT_SOURCE_DIR}/core/gls254/backend.c)
  target_include_directories(gls254_module_tsan PRIVATE $<TARGET_PROPERTY:gls254_objects,INCLUDE_DIRECTORIES>)
  target_compile_definitions(gls254_module_tsan PRIVATE $<TARGET_PROPERTY:gls254_objects,COMPILE_DEFINITIONS>)
  gls254_test_program(provider_threads_tsan SOURCES threads.c shortcuts.c LIBRARIES openssl_system Threads::Threads)
  foreach(target gls254_module_tsan provider_threads_tsan)
    target_compile_options(${target} PRIVATE -fsanitize=thread -g)
    target_link_options(${target} PRIVATE -fsanitize=thread)
  endforeach()
endif()
set(tsan NEEDS HAVE_TSAN LABELS ci ENVIRONMENT OPENSSL_MODULES=${CMAKE_CURRENT_BINARY_DIR}/tsan
  OPENSSL_CONF=/dev/null TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp)
gls254_test(provider.threads.tsan COMMAND provider_threads_tsan ${tsan})
gls254_test(provider.threads.tsan_planted COMMAND provider_threads_tsan race ${tsan})
set_tests_properties(provider.threads.tsan_planted PROPERTIES
  PASS_REGULAR_EXPRESSION "SUMMARY: ThreadSanitizer: data race [^\n]*provider/")
