foreach(name arithmetic lookup powers)
  gls254_test_program(fields_${name} SOURCES ${name}.c LIBRARIES ctfield_static)
  gls254_test(fields.${name} COMMAND fields_${name} LABELS portable)
endforeach()
