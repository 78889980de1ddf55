add_subdirectory(gls254)
add_subdirectory(modinv)
add_subdirectory(fields)
add_subdirectory(curves)
