set(backends portable zbb zbc)

# Every test program gets this stand-in for the kernel's answer.
add_library(hwprobe STATIC riscv64/hwprobe.c)
target_link_options(hwprobe INTERFACE LINKER:--wrap=syscall,--undefined=__wrap_syscall)
target_link_libraries(test_support PUBLIC hwprobe)

cross_program(backend_test SOURCES backend_test.c LIBRARIES gls254_static)
set(plain_core QEMU_CPU=sifive-u54 GLS254_BACKEND=zbc)
cross_test(detects.zbc COMMAND backend_test zbc)
cross_test(detects.zbkc COMMAND backend_test zbc ENVIRONMENT HWPROBE_EXTENSIONS=203)
cross_test(detects.zbb COMMAND backend_test zbb ENVIRONMENT HWPROBE_EXTENSIONS=1b QEMU_CPU=rv64,zbc=off)
cross_test(detects.neither COMMAND backend_test portable ENVIRONMENT HWPROBE_EXTENSIONS=3 ${plain_core})
cross_test(detects.old_kernel COMMAND backend_test portable ENVIRONMENT HWPROBE_EXTENSIONS=absent ${plain_core})
