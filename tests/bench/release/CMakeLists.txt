# The libraries of an earlier commit, built from the project's own history.
set(GLS254_EARLIER 9ecab61 CACHE STRING "The commit that bench_release compares with")
find_package(Git QUIET)
execute_process(COMMAND ${GIT_EXECUTABLE} archive --output ${CMAKE_CURRENT_BINARY_DIR}/${GLS254_EARLIER}.tar ${GLS254_EARLIER}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE absent ERROR_QUIET)
if(absent)
  message(WARNING "bench_release is left out: it needs commit ${GLS254_EARLIER} from git")
  return()
endif()

include(ExternalProject)
set(earlier ${CMAKE_CURRENT_BINARY_DIR}/${GLS254_EARLIER})
file(ARCHIVE_EXTRACT INPUT ${earlier}.tar DESTINATION ${earlier}/source)
ExternalProject_Add(earlier_libraries SOURCE_DIR ${earlier}/source BINARY_DIR ${earlier}/build INSTALL_COMMAND ""
  CMAKE_ARGS -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DBUILD_TESTING=OFF -DGLS254_PROVIDER=OFF
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target gls254 ctfield)

gls254_test_program(bench_release SOURCES main.c LIBRARIES bench_support ${CMAKE_DL_LIBS})
add_dependencies(bench_release earlier_libraries gls254 ctfield)
target_compile_definitions(bench_release PRIVATE
  EARLIER="${GLS254_EARLIER}" EARLIER_DIR="${earlier}/build/core" CURRENT_DIR="$<TARGET_FILE_DIR:gls254>")
