# The 512-bit back end on an emulated processor, so that it is tested on machines without AVX-512 too.
if(CMAKE_CROSSCOMPILING OR NOT GLS254_ARCH STREQUAL x86_64)
  return()
endif()
find_program(BOCHS bochs)
find_file(GUEST_KERNEL vmlinuz PATHS ${GLS254_TOOLS}/kernel NO_DEFAULT_PATH)

function(emulated_test name label)
  gls254_test(emulated_avx512.${name} LABELS ${label} NEEDS BOCHS GUEST_KERNEL
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/emulate.sh ${GUEST_KERNEL} ${ARGN})
endfunction()

set(commands
  "$<TARGET_FILE:gls254_chosen_backend> vpclmul"
  "$<TARGET_FILE:gls254_vectors> ${PROJECT_SOURCE_DIR}/tests/vectors/gls254.txt vpclmul"
  "$<TARGET_FILE:gls254_field_vpclmul> vpclmul"
  "$<TARGET_FILE:gls254_field_planes_vpclmul> vpclmul"
  "$<TARGET_FILE:gls254_batch> vpclmul"
  "$<TARGET_FILE:gls254_group> vpclmul"
  "$<TARGET_FILE:gls254_protocols> vpclmul")
if(TARGET ct_gls254)
  foreach(check residue depth)
    list(APPEND commands "$<TARGET_FILE:ct_planted> ${check}" "GLS254_BACKEND=vpclmul $<TARGET_FILE:ct_gls254> ${check}")
  endforeach()
  # Stepping is slow in an emulator. These two calls cover both secret multiplications, and the encodings.
  set(step "GLS254_BACKEND=vpclmul $<TARGET_FILE:ct_gls254> step")
  emulated_test(step long "$<TARGET_FILE:ct_planted> step" "${step} sign" "${step} ecdh")
  set_tests_properties(emulated_avx512.step PROPERTIES TIMEOUT 3600)
endif()
emulated_test(vpclmul ci ${commands})
