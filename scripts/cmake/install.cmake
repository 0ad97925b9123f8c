# Install rules, the CMake package, and the .deb.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/quadrille)

install(TARGETS quadrille_library EXPORT quadrille-targets)
install(DIRECTORY include/quadrille TYPE INCLUDE)
install(EXPORT quadrille-targets NAMESPACE quadrille:: DESTINATION ${package_dir})
write_basic_package_version_file(quadrille-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/quadrille-config.cmake.in quadrille-config.cmake @ONLY)
install(FILES
  ${PROJECT_BINARY_DIR}/quadrille-config.cmake
  ${CMAKE_CURRENT_LIST_DIR}/FindCaDiCaL.cmake
  ${PROJECT_BINARY_DIR}/quadrille-config-version.cmake
  DESTINATION ${package_dir})
install(FILES docs/licence.md TYPE DOC RENAME copyright)

if(NOT QUADRILLE_PROGRAM)
  return()
endif()

install(TARGETS quadrille)
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/quadrille/data)
if(TARGET quadrille_documents)
  install(FILES ${PROJECT_BINARY_DIR}/src/quadrille.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/src/quadrille.bash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME quadrille)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Quadrille maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libcadical-dev)  # To link the library.
include(CPack)
