# Constant-time checks of optimised x86-64 builds; docs/constant-time.md describes them.
if(CMAKE_CROSSCOMPILING OR NOT GLS254_ARCH STREQUAL x86_64 OR NOT GLS254_PLAIN_BUILD)
  # One skipped test stands for them all, so that asking for them never passes in silence.
  set(AN_OPTIMISED_X86_64_BUILD FALSE)
  gls254_test(ct.all NEEDS AN_OPTIMISED_X86_64_BUILD)
  return()
endif()

# The back ends of each library, and those of them that valgrind can run: it has neither AVX-512 nor VPCLMULQDQ.
set(gls254_backends portable pclmul vpclmul256 vpclmul)
set(ctfield_backends portable adx ifma)
set(valgrind_backends "^(portable|pclmul|adx)$")

# Valgrind is slow, and finds little that flow does not. dudect needs an idle machine.
set(label_of_taint ci)
set(label_of_dudect long)

find_program(VALGRIND valgrind)
find_path(VALGRIND_INCLUDE valgrind/memcheck.h)
find_library(ZYDIS Zydis)
# Without these no program is built, and each test says what it lacks.
set(program_needs VALGRIND_INCLUDE ZYDIS)
if(VALGRIND_INCLUDE AND ZYDIS)
  file(GLOB check_sources CONFIGURE_DEPENDS checks/*.c)
  add_library(ct_checks STATIC main.c require.c ${check_sources}
    trace/effect.c trace/follower.c trace/instruction.c trace/module.c trace/moves.c trace/tracer.c trace/xsave.c)
  target_include_directories(ct_checks PUBLIC . ${VALGRIND_INCLUDE})
  target_link_libraries(ct_checks PUBLIC test_support m ${ZYDIS} ${CMAKE_DL_LIBS})
  # Lazy binding would put the dynamic linker into the traces.
  target_link_options(ct_checks PUBLIC LINKER:-z,now)
  gls254_test_program(ct_decoder SOURCES trace/decoder_test.c LIBRARIES ct_checks)
  gls254_test_program(ct_rules SOURCES trace/rules_test.c LIBRARIES ct_checks)
endif()
gls254_test(ct.trace.decoder COMMAND ct_decoder NEEDS ${program_needs})
gls254_test(ct.trace.rules COMMAND ct_rules NEEDS ${program_needs})

# ct_tests(NAME [PROGRAM program] [BACKENDS_OF library] CHECKS check... [PATTERN p] [ENVIRONMENT e] [NEEDS n])
# The tests ct.CHECK.NAME[.BACKEND], on each of the library's back ends. The program is ct_NAME by default.
function(ct_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM;BACKENDS_OF;PATTERN;ENVIRONMENT;NEEDS" CHECKS)
  if(NOT arg_PROGRAM)
    set(arg_PROGRAM ct_${name})
  endif()
  string(TOUPPER "${arg_BACKENDS_OF}_BACKEND" variable)
  foreach(check ${arg_CHECKS})
    set(backends ${${arg_BACKENDS_OF}_backends})
    set(options COMMAND $<TARGET_FILE:${arg_PROGRAM}> ${check} ${arg_PATTERN} NEEDS ${program_needs} ${arg_NEEDS})
    if(check STREQUAL taint)
      list(FILTER backends INCLUDE REGEX ${valgrind_backends})
      list(INSERT options 1 ${VALGRIND} --quiet --error-limit=no --leak-check=no)
      list(APPEND options VALGRIND)
    endif()
    list(APPEND options LABELS ${label_of_${check}} ENVIRONMENT ${arg_ENVIRONMENT})
    if(NOT arg_BACKENDS_OF)
      gls254_test(ct.${check}.${name} ${options})
    endif()
    foreach(backend ${backends})
      gls254_test(ct.${check}.${name}.${backend} ${options} ${variable}=${backend})
    endforeach()
  endforeach()
endfunction()

# ct_subject(NAME [SOURCES file...] [LIBRARIES library...] ...): the program ct_NAME, from subjects/NAME.c, and
# its ct_tests, for the other arguments.
function(ct_subject name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(TARGET ct_checks)
    gls254_test_program(ct_${name} SOURCES subjects/${name}.c ${arg_SOURCES} LIBRARIES ct_checks ${arg_LIBRARIES})
  endif()
  ct_tests(${name} ${arg_UNPARSED_ARGUMENTS})
endfunction()

ct_subject(planted CHECKS flow taint step residue depth dudect)
add_library(ct_fake_module SHARED planted/fake_module.c ${PROJECT_SOURCE_DIR}/provider/common/declassify.c)
target_include_directories(ct_fake_module PRIVATE ${PROJECT_SOURCE_DIR})
ct_subject(planted_module CHECKS flow residue LIBRARIES ct_fake_module)
ct_subject(gls254 BACKENDS_OF gls254 CHECKS flow taint step residue depth dudect LIBRARIES gls254)
ct_subject(modinv BACKENDS_OF ctfield CHECKS flow taint step residue LIBRARIES ctfield)
ct_subject(fields BACKENDS_OF ctfield CHECKS flow taint step residue LIBRARIES ctfield)
ct_subject(curves BACKENDS_OF ctfield CHECKS flow taint step residue depth dudect LIBRARIES curves_static ctfield_static)

# The same subjects, where no call has a hint of its depth and so must find all of it by measuring.
foreach(row gls254:gls254 modinv:ctfield curves:ctfield)
  string(REPLACE : ";" row ${row})
  list(POP_FRONT row subject library)
  if(TARGET ct_checks)
    gls254_test_program(ct_${subject}_unhinted SOURCES subjects/${subject}.c ../unit/common/unhinted.c
      LIBRARIES ct_checks curves_static ${library}_static)
  endif()
  ct_tests(${subject}_unhinted BACKENDS_OF ${library} CHECKS residue)
endforeach()

set(shipped gls254 ctfield)
set(gls254_core gls254)
set(ctcurves_core ctfield)
get_property(modules GLOBAL PROPERTY GLS254_MODULES)
foreach(module ${modules})
  ct_subject(${module}_module BACKENDS_OF ${${module}_core} CHECKS flow taint residue
    SOURCES subjects/evp.c LIBRARIES OpenSSL::Crypto)
  if(TARGET ct_${module}_module)
    target_compile_definitions(ct_${module}_module PRIVATE MODULES_DIR="$<TARGET_FILE_DIR:${module}_module>")
    set_target_properties(ct_${module}_module PROPERTIES ENABLE_EXPORTS ON)
    add_dependencies(ct_${module}_module ${module}_module)
  endif()
  list(APPEND shipped ${module}_module)
endforeach()
if(TARGET gls254_module)
  # Only with a newer libcrypto, which has ML-KEM, does the module offer the hybrid.
  include(../support/openssl.cmake)
  ct_tests(hybrid PROGRAM ct_gls254_module BACKENDS_OF gls254 CHECKS flow taint residue PATTERN *hybrid*
    ENVIRONMENT LD_LIBRARY_PATH=${GLS254_TOOLS}/openssl-3.5/lib NEEDS OPENSSL_PROGRAM_3.5)
  # Likewise ctcurves offers its KEM.
  ct_tests(dhkem PROGRAM ct_ctcurves_module BACKENDS_OF ctfield CHECKS flow taint residue PATTERN */kem
    ENVIRONMENT LD_LIBRARY_PATH=${GLS254_TOOLS}/openssl-3.5/lib NEEDS OPENSSL_PROGRAM_3.5)
endif()

add_library(ct_planted_division SHARED planted/division.c)
set(scan ${CMAKE_CURRENT_SOURCE_DIR}/divisions.sh ${CMAKE_OBJDUMP})
gls254_test(ct.divisions.planted COMMAND ${scan} $<TARGET_FILE:ct_planted_division>)
set_tests_properties(ct.divisions.planted PROPERTIES PASS_REGULAR_EXPRESSION
  "planted_narrow.*planted_wide|planted_wide.*planted_narrow")
foreach(binary ${shipped})
  gls254_test(ct.divisions.${binary} COMMAND ${scan} $<TARGET_FILE:${binary}>)
endforeach()

include(compilers.cmake)
