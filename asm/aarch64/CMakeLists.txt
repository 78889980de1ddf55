if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(gls254_objects PRIVATE dit.c)
  target_sources(ctfield_objects PRIVATE dit.c)
endif()
