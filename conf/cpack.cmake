# CPack reads this once for each kind of package.

# Tells install-modules.cmake.in that the prefix it sees is not where the files will end up.
set(ENV{GLS254_PACKAGING} 1)

# A .deb is staged under its real prefix, so that the modules can land in OpenSSL's own folder.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_SET_DESTDIR ON)
  set(CPACK_INSTALL_PREFIX /usr)
endif()
