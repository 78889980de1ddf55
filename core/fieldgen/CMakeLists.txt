# The generator is installed with the headers that it embeds, laid out as they are in core/.
set(home share/gls254/ctfield-gen)
install(DIRECTORY ctfield_gen DESTINATION ${home}/fieldgen
  FILES_MATCHING PATTERN *.py PATTERN *.txt PATTERN builtin.py EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ../modinv DESTINATION ${home} FILES_MATCHING PATTERN *.h)
install(FILES ../common/assert.h ../common/cpu.h ../common/ct.h DESTINATION ${home}/common)
install(DIRECTORY ../../asm/x86_64/modinv DESTINATION ${home}/x86_64 FILES_MATCHING PATTERN *.h)
install(FILES ../../asm/x86_64/timing.h DESTINATION ${home}/x86_64)
install(FILES ../fields/chain.h ../fields/looping.h ../fields/primes.txt ../fields/words.h DESTINATION ${home}/fields)

file(READ ctfield-gen launcher)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ctfield-gen)
string(REPLACE [[PACKAGE_PARENT = "."]] "PACKAGE_PARENT = \"../${home}/fieldgen\"" launcher "${launcher}")
file(CONFIGURE OUTPUT ctfield-gen CONTENT "${launcher}" @ONLY)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/ctfield-gen DESTINATION bin)
