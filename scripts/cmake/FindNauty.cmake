# nauty ships no CMake package. This defines Nauty::Nauty.
find_path(Nauty_INCLUDE_DIR traces.h PATH_SUFFIXES nauty)
find_path(Nauty_CONFIG_INCLUDE_DIR nauty.h PATH_SUFFIXES nauty)  # Debian keeps it apart, by architecture.
find_library(Nauty_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}nauty${CMAKE_SHARED_LIBRARY_SUFFIX})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Nauty
  REQUIRED_VARS Nauty_LIBRARY Nauty_INCLUDE_DIR Nauty_CONFIG_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "The engine orbits will be absent. On Debian and Ubuntu, install libnauty2-dev.")

if(Nauty_FOUND AND NOT TARGET Nauty::Nauty)
  add_library(Nauty::Nauty UNKNOWN IMPORTED)
  set_target_properties(Nauty::Nauty PROPERTIES
    IMPORTED_LOCATION ${Nauty_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES "${Nauty_INCLUDE_DIR};${Nauty_CONFIG_INCLUDE_DIR}")
endif()
