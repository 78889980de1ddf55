if(NOT CMAKE_CROSSCOMPILING)
  gls254_test(suite.skips NEEDS PYTHON COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_skips.py)
  gls254_test(suite.report NEEDS PYTHON COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_report.py)
endif()
