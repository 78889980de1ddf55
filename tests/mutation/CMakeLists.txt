# The campaign builds a copy of the source for itself.
if(CMAKE_CROSSCOMPILING OR NOT GLS254_ARCH STREQUAL x86_64)
  return()
endif()
gls254_test(mutation.edits NEEDS PYTHON COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_edits.py)
gls254_test(mutation.campaign LABELS long NEEDS PYTHON
  COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/campaign.py ${PROJECT_BINARY_DIR}/mutation
    -DGLS254_TOOLS=${GLS254_TOOLS})
set_tests_properties(mutation.campaign PROPERTIES TIMEOUT 7200)
