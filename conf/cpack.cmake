# CPack reads this once for each kind of package.

# A .deb is staged under its real prefix, so that the modules can land in OpenSSL's own folder. Of an archive,
# install-modules.cmake.in must be told that the prefix it sees is not where the files will end up.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_SET_DESTDIR ON)
  set(CPACK_INSTALL_PREFIX /usr)
  unset(ENV{GLS254_RELOCATABLE})
else()
  set(ENV{GLS254_RELOCATABLE} 1)
endif()
