# board_program(TARGET FLASH_START FLASH_SIZE RAM_SIZE): links TARGET with the start-up code, for that memory.
function(board_program target flash_start flash_size ram_size)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_sources(${target} PRIVATE ${here}/board.c)
  target_link_options(${target} PUBLIC LINKER:--gc-sections LINKER:--defsym=flash_start=${flash_start}
    LINKER:--defsym=flash_size=${flash_size} LINKER:--defsym=ram_size=${ram_size} LINKER:-T,${here}/board.ld)
endfunction()
