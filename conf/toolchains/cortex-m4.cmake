# Bare-metal Cortex-M4, with Debian's gcc-arm-none-eabi. No code uses r9, which a platform may reserve.
# For the hard-float calling convention, set CFLAGS and ASMFLAGS to "-mfloat-abi=hard -mfpu=fpv4-sp-d16".
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m4 -mthumb -ffixed-r9")
set(CMAKE_ASM_FLAGS_INIT "-mcpu=cortex-m4 -mthumb")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/qemu-cortex-m.sh mps2-an386)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
