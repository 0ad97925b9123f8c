# COIN-OR Clp ships no CMake package. This finds its headers, its library, and Clp_SONAME, by which the loader knows it.
find_path(Clp_INCLUDE_DIR Clp_C_Interface.h PATH_SUFFIXES coin coin-or clp/coin)
find_path(Clp_UTILS_INCLUDE_DIR Coin_C_defines.h PATH_SUFFIXES coin coin-or coinutils/coin)
find_library(Clp_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}Clp${CMAKE_SHARED_LIBRARY_SUFFIX})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Clp
  REQUIRED_VARS Clp_LIBRARY Clp_INCLUDE_DIR Clp_UTILS_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Prices will be weaker. On Debian and Ubuntu, install coinor-libclp-dev.")

if(Clp_FOUND)
  file(REAL_PATH ${Clp_LIBRARY} Clp_SONAME)
  cmake_path(GET Clp_SONAME FILENAME Clp_SONAME)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" Clp_SONAME ${Clp_SONAME})
endif()
