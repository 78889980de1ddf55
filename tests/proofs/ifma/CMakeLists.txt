gls254_proof(ifma_formulas ARGS -m unittest ifma.test_lane_formulas)

# The check compiles these itself. The target is there for the linter, which reads its commands.
add_library(formulas_ifma OBJECT EXCLUDE_FROM_ALL a_minus_three_x8.c a_zero_x8.c edwards_x8.c ladder_x8.c)
target_link_libraries(formulas_ifma PRIVATE test_support)
target_compile_options(formulas_ifma PRIVATE -Wno-psabi)
