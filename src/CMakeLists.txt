# Each folder is a layer, and may include only the layers that it names. scripts/lint checks that.

if(NOT QUADRILLE_VECTORS)
  set(instruction_sets PORTABLE)
  add_compile_definitions(QUADRILLE_NO_VECTORS)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(instruction_sets PORTABLE SSE4 AVX2 AVX512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(instruction_sets PORTABLE NEON)
else()
  set(instruction_sets PORTABLE)
endif()

# Makes the target quadrille_NAME from the sources in the folder NAME. A file named *_kernel.cpp is compiled
# once for each instruction set (see support/kernel.hpp). The layer's targets are added to `layer_targets`.
function(add_layer name type)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "_kernel\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_kernel|/main)\\.cpp$")
  list(TRANSFORM layer_USES PREPEND quadrille_)

  set(targets quadrille_${name})
  add_library(quadrille_${name} ${type} ${sources})
  if(kernels)
    foreach(set IN LISTS instruction_sets)
      add_library(quadrille_${name}_${set} OBJECT ${kernels})
      target_compile_definitions(quadrille_${name}_${set} PRIVATE QUADRILLE_${set})
      set_target_properties(quadrille_${name}_${set} PROPERTIES UNITY_BUILD OFF)
      list(APPEND targets quadrille_${name}_${set})
    endforeach()
  endif()
  foreach(target IN LISTS targets)
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${target} PUBLIC ${layer_USES} ${layer_LINKS})
  endforeach()
  set(layer_targets ${layer_targets} ${targets} PARENT_SCOPE)
endfunction()

# Makes the static library quadrille::EXPORTED from the layers added since the last one.
function(add_archive name exported)
  list(TRANSFORM layer_targets REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
  add_library(quadrille_${name} STATIC ${objects})
  add_library(quadrille::${exported} ALIAS quadrille_${name})
  set_target_properties(quadrille_${name} PROPERTIES EXPORT_NAME ${exported})
  target_compile_features(quadrille_${name} PUBLIC cxx_std_20)
  target_include_directories(quadrille_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(quadrille_${name} PRIVATE ${ARGN})
  set(layer_targets "" PARENT_SCOPE)
endfunction()

add_layer(support OBJECT LINKS Threads::Threads Boost::headers)
add_layer(cover OBJECT USES support LINKS ${optional_libraries})
add_layer(sudoku OBJECT USES support cover)
add_layer(engines OBJECT USES support cover sudoku)
add_layer(setter OBJECT USES support cover sudoku engines)
add_layer(api OBJECT USES support cover sudoku engines setter)
add_layer(packing OBJECT)  # It uses the public headers alone.
compile_in_batches(quadrille_packing)

set_property(SOURCE cover/sat/sat.cpp PROPERTY COMPILE_DEFINITIONS
  QUADRILLE_HAS_CADICAL=$<BOOL:${CaDiCaL_FOUND}>)
set_property(SOURCE cover/orbits/symmetry.cpp PROPERTY COMPILE_DEFINITIONS QUADRILLE_HAS_NAUTY=$<BOOL:${Nauty_FOUND}>)
if(Clp_FOUND)
  set_property(SOURCE cover/prices/clp.cpp PROPERTY COMPILE_DEFINITIONS
    QUADRILLE_CLP_LIBRARY="${Clp_SONAME}" QUADRILLE_LINKS_CLP=$<BOOL:${QUADRILLE_PYTHON}>)
  set_property(SOURCE cover/prices/clp.cpp PROPERTY COMPILE_OPTIONS -isystem${Clp_INCLUDE_DIR} -isystem${Clp_UTILS_INCLUDE_DIR})
endif()

# GCC's reassociation and -O3 unrolling spill the vector registers of slice, which costs it an eighth of its speed.
set_property(SOURCE engines/slice/slice_kernel.cpp PROPERTY COMPILE_OPTIONS
  "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2;-fno-tree-reassoc>")
# On Arm64, GCC vectorises the permutations of a four-byte array, and then warns of stores that cannot be reached.
set_property(SOURCE setter/canon.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)

add_archive(library quadrille Threads::Threads ${optional_libraries})
set_target_properties(quadrille_library PROPERTIES OUTPUT_NAME quadrille)

if(EMSCRIPTEN)
  add_subdirectory(playground)
endif()
if(NOT QUADRILLE_TOOLS)
  return()
endif()

add_layer(io OBJECT USES support cover sudoku api
  LINKS ${file_libraries} nlohmann_json::nlohmann_json)
add_layer(run OBJECT USES support cover sudoku engines api io)
compile_in_batches(quadrille_io quadrille_run)
add_archive(tools tools ${file_libraries})
target_link_libraries(quadrille_tools PUBLIC quadrille_library)

if(NOT QUADRILLE_PROGRAM)
  return()
endif()

# These two search only through the public headers.
add_layer(report OBJECT USES support sudoku io run)
add_layer(cli OBJECT USES support sudoku io run report LINKS Boost::program_options)
compile_in_batches(quadrille_report quadrille_cli)
foreach(target quadrille_report quadrille_cli)  # Under a sanitizer, optimising them costs more time than it saves.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Checks>:-O0>)
endforeach()
target_compile_definitions(quadrille_report PUBLIC QUADRILLE_VERSION="${PROJECT_VERSION}")

# Each page becomes one string literal, for report/pages.cpp to include.
foreach(page compare sheet trace)
  assemble_page(report/pages/${page}.html content)
  file(CONFIGURE OUTPUT embedded/${page}.inc CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
endforeach()
target_compile_options(quadrille_report PRIVATE -Wno-overlength-strings)
target_include_directories(quadrille_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# All of the program but main(), for the tests and benchmarks to link too.
add_library(quadrille_application STATIC)
target_link_libraries(quadrille_application PRIVATE ${layer_targets} PUBLIC quadrille_tools fmt::fmt)
target_include_directories(quadrille_application PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(quadrille_application PUBLIC QUADRILLE_VERSION="${PROJECT_VERSION}")

add_executable(quadrille cli/main.cpp)
target_link_libraries(quadrille PRIVATE quadrille_application)
set_target_properties(quadrille PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The man page and the completion script come from the same tables as --help.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(quadrille_manual cli/manual/main.cpp)
  target_link_libraries(quadrille_manual PRIVATE quadrille_application)
  add_custom_command(OUTPUT quadrille.1 quadrille.bash
    COMMAND quadrille_manual quadrille.1 quadrille.bash
    DEPENDS quadrille_manual)
  add_custom_target(quadrille_documents ALL DEPENDS quadrille.1 quadrille.bash)
  add_dependencies(quadrille quadrille_documents)  # So that building the program is enough to install it.
endif()

# Here only for the linter to see. playground/CMakeLists.txt builds it.
add_layer(playground OBJECT USES support sudoku io report)
set_target_properties(quadrille_playground PROPERTIES EXCLUDE_FROM_ALL ON)
