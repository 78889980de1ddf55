# These load what they compile into Python, so they need a native build without sanitizers.
if(CMAKE_CROSSCOMPILING OR CMAKE_C_FLAGS MATCHES -fsanitize)
  return()
endif()

function(fieldgen_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LABELS;ENVIRONMENT")
  gls254_test(fieldgen.${name} COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${arg_UNPARSED_ARGUMENTS}
    LABELS ${arg_LABELS} ENVIRONMENT CC=${CMAKE_C_COMPILER} ${arg_ENVIRONMENT} NEEDS PYTHON)
endfunction()

fieldgen_test(drift test_drift.py)
fieldgen_test(shipped test_shipped.py)
fieldgen_test(shipped.all test_shipped.py LABELS ci ENVIRONMENT EVERY_FIELD=1)
fieldgen_test(cli test_cli.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}/core/fieldgen)
fieldgen_test(generated test_generated.py LABELS ci)
fieldgen_test(generated.long test_generated.py --long LABELS long)

if(GLS254_WORD32 OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  fieldgen_test(builtin.32 test_builtin.py 32 $<TARGET_FILE:ctfield>)
else()
  fieldgen_test(builtin.32 test_builtin.py 32)
  fieldgen_test(builtin.64 test_builtin.py 64 $<TARGET_FILE:ctfield> ENVIRONMENT CTFIELD_BACKEND=portable)
  if(GLS254_ARCH STREQUAL x86_64)
    fieldgen_test(builtin.adx test_builtin.py 64 $<TARGET_FILE:ctfield> ENVIRONMENT CTFIELD_BACKEND=adx)
  endif()
endif()
