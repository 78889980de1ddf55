# Each library is compiled once, as NAME_objects, and then linked as NAME (shared) and NAME_static.
# The folders below, and asm/, add their sources to NAME_objects.
foreach(name gls254 ctfield)
  add_library(${name}_objects OBJECT common/ct.c)
  target_include_directories(${name}_objects PRIVATE include . ${PROJECT_SOURCE_DIR}/asm)
  add_library(${name}_static STATIC $<TARGET_OBJECTS:${name}_objects>)
  set(libraries ${name}_static)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Generic)
    target_sources(${name}_objects PRIVATE common/cpu.c)
    set_target_properties(${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
    add_library(${name} SHARED $<TARGET_OBJECTS:${name}_objects>)
    set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    # Lazy binding would spill vector registers, and the secrets in them, to the stack.
    target_link_options(${name} PRIVATE LINKER:-z,now)
    list(APPEND libraries ${name})
  endif()
  foreach(library ${libraries})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${name})
    target_include_directories(${library} INTERFACE
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
    add_library(gls254::${library} ALIAS ${library})
  endforeach()
endforeach()

add_subdirectory(gls254)
add_subdirectory(modinv)
add_subdirectory(fields)
add_subdirectory(fieldgen)
add_subdirectory(curves)
