# The AVX-512 back ends on an emulated processor, so that they are tested on every machine.
if(CMAKE_CROSSCOMPILING OR NOT GLS254_ARCH STREQUAL x86_64)
  return()
endif()
find_program(BOCHS bochs)
find_file(GUEST_KERNEL vmlinuz PATHS ${GLS254_TOOLS}/kernel NO_DEFAULT_PATH)

# Where the real CPU has all that they need, it runs the same tests, and this one is left to `./run test all`.
set(label long)
if(EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo flags REGEX ^flags LIMIT_COUNT 1)
endif()
foreach(feature avx512bw avx512dq avx512vl avx512ifma gfni vpclmulqdq)
  if(NOT flags MATCHES " ${feature}( |$)")
    set(label ci)
  endif()
endforeach()

set(commands
  "$<TARGET_FILE:gls254_chosen_backend> vpclmul"
  "$<TARGET_FILE:gls254_vectors> ${PROJECT_SOURCE_DIR}/tests/vectors/gls254.txt vpclmul"
  "$<TARGET_FILE:gls254_field_vpclmul> vpclmul"
  "$<TARGET_FILE:gls254_field_planes_vpclmul> vpclmul"
  "$<TARGET_FILE:gls254_batch> vpclmul"
  "$<TARGET_FILE:gls254_group> vpclmul"
  "$<TARGET_FILE:gls254_protocols> vpclmul")
# ADOX, which the ifma back end uses, gives a wrong carry in Bochs 2.7. So its results are not tested here, only
# its trace, which does not depend on them.
if(TARGET ct_checks)
  foreach(check flow residue)
    list(APPEND commands
      "$<TARGET_FILE:ct_planted> ${check}"
      "GLS254_BACKEND=vpclmul $<TARGET_FILE:ct_gls254> ${check}"
      "CTFIELD_BACKEND=ifma $<TARGET_FILE:ct_curves> ${check}")
  endforeach()
  list(APPEND commands "GLS254_BACKEND=vpclmul $<TARGET_FILE:ct_gls254> depth")
endif()
gls254_test(emulated_avx512.all LABELS ${label} NEEDS BOCHS GUEST_KERNEL
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/emulate.sh ${GUEST_KERNEL} ${commands})
