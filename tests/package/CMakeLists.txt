# A user's project. It finds an installed Quadrille or, given QUADRILLE_URL, fetches it.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(QUADRILLE_URL)
  include(FetchContent)
  FetchContent_Declare(quadrille GIT_REPOSITORY ${QUADRILLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quadrille)
elseif(WITH_TOOLS)
  find_package(quadrille 1.0 REQUIRED COMPONENTS tools)
else()
  find_package(quadrille 1.0 REQUIRED)
endif()

add_executable(solve solve.cpp)
target_link_libraries(solve PRIVATE quadrille::quadrille)

# As a plug-in or an extension module would.
add_library(queens SHARED queens.cpp)
target_link_libraries(queens PRIVATE quadrille::quadrille)

if(WITH_TOOLS)
  add_executable(rate_and_compare rate_and_compare.cpp)
  target_link_libraries(rate_and_compare PRIVATE quadrille::tools)
endif()
