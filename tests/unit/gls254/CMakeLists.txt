gls254_test_program(gls254_vectors SOURCES vectors.c LIBRARIES gls254_static)
gls254_test(gls254.vectors COMMAND gls254_vectors LABELS portable)
