# A user's project. It finds an installed Quadrille or, given QUADRILLE_URL, fetches it.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(QUADRILLE_URL)
  include(FetchContent)
  FetchContent_Declare(quadrille GIT_REPOSITORY ${QUADRILLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quadrille)
else()
  find_package(quadrille 1.0 REQUIRED)
endif()

add_executable(solve solve.cpp)
target_link_libraries(solve PRIVATE quadrille::quadrille)
