# Install rules, the CMake package, and the .deb.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/quadrille)

install(TARGETS quadrille_library EXPORT quadrille-targets)
install(EXPORT quadrille-targets NAMESPACE quadrille:: DESTINATION ${package_dir})
if(QUADRILLE_TOOLS)
  install(TARGETS quadrille_tools EXPORT quadrille-tools-targets)
  install(EXPORT quadrille-tools-targets NAMESPACE quadrille:: DESTINATION ${package_dir})
endif()
install(DIRECTORY include/quadrille TYPE INCLUDE)

write_basic_package_version_file(quadrille-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/quadrille-config.cmake.in quadrille-config.cmake @ONLY)
file(GLOB finders ${CMAKE_CURRENT_LIST_DIR}/Find*.cmake)
install(FILES ${PROJECT_BINARY_DIR}/quadrille-config.cmake ${PROJECT_BINARY_DIR}/quadrille-config-version.cmake ${finders}
  DESTINATION ${package_dir})

# Our licence, and then the notices of the code that is compiled in.
file(READ LICENSE licence)
file(READ docs/licence.md notices)
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${licence}\n${notices}")
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)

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
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "coinor-libclp1, libcadical-dev, libnauty2-dev")  # For prices, and to link the library.
include(CPack)
