if(CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(pair clang-format:clang-format-19 clang-tidy:clang-tidy-19 ruff-check:ruff ruff-format:ruff mypy:mypy
    shellcheck:shellcheck)
  string(REPLACE ":" ";" pair ${pair})
  list(GET pair 0 check)
  list(GET pair 1 program)
  find_program(LINTER_${program} ${program} HINTS ${GLS254_TOOLS}/venv/bin)
  set(needs PYTHON LINTER_${program})
  if(check STREQUAL clang-tidy)
    list(APPEND needs CMAKE_EXPORT_COMPILE_COMMANDS)
  endif()
  string(REPLACE - _ name ${check})
  gls254_test(lint.${name} LABELS lint NEEDS ${needs}
    COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/lint.py ${check} ${LINTER_${program}} ${PROJECT_BINARY_DIR})
endforeach()
