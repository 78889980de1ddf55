set(backends cortex-m4)
include(${PROJECT_SOURCE_DIR}/examples/firmware/board.cmake)

# Every test program runs on QEMU's MPS2 board, which has room for the largest, over newlib's semihosting.
add_library(mps2 OBJECT)
board_program(mps2 0 4M 4M)
target_link_options(mps2 INTERFACE --specs=rdimon.specs)
target_link_libraries(test_support PUBLIC mps2 INTERFACE $<TARGET_OBJECTS:mps2>)

# The benchmark is linked for an STM32F405 or F407.
add_executable(bench_board cost/workload.c cost/systick.c ../support/test.c)
board_program(bench_board 0x08000000 1024K 112K)
target_include_directories(bench_board PRIVATE ../bench ../support)
target_link_options(bench_board PRIVATE --specs=rdimon.specs)
target_link_libraries(bench_board PRIVATE gls254_static)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(stm32 ${CMAKE_CROSSCOMPILING_EMULATOR})
list(TRANSFORM stm32 REPLACE ^mps2-an386$ netduinoplus2)
cross_test(bench_runs COMMAND ${stm32} $<TARGET_FILE:bench_board>)

add_library(not_freestanding STATIC cortex_m4/planted.S)
foreach(library gls254_static ctfield_static not_freestanding)
  cross_test(freestanding.${library} COMMAND ${here}/freestanding.sh $<TARGET_FILE:${library}>)
endforeach()
set_tests_properties(cross.freestanding.not_freestanding PROPERTIES
  PASS_REGULAR_EXPRESSION "needs __aeabi_uldivmod.*needs malloc.*uses r9")

cross_test(firmware NEEDS HOST_PROVIDER
  COMMAND ${here}/firmware.sh ${PROJECT_SOURCE_DIR} ${HOST_PROVIDER})
add_dependencies(cross_tests bench_board not_freestanding ctfield_static)
