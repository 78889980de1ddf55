# cmake -S examples/firmware -B build/firmware --toolchain "$PWD/conf/toolchains/cortex-m4.cmake"
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
project(firmware C)

set(GLS254_VERIFY_ONLY ON)
add_subdirectory(../.. gls254 EXCLUDE_FROM_ALL)
include(board.cmake)

# The boot loader gets 24 KiB of flash, or fails to link, and 4 KiB of RAM, below which the stack faults.
add_executable(bootloader bootloader.c)
board_program(bootloader 0x08000000 24K 4K)
target_link_libraries(bootloader PRIVATE gls254::gls254_static)
target_link_options(bootloader PRIVATE -nostartfiles
  LINKER:--defsym=vendor_key=0x08008000 LINKER:--defsym=update_slot=0x08020000)
