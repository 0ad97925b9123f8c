find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)
add_library(quadrille_test_main OBJECT main.cpp)
target_compile_options(quadrille_test_main PRIVATE -O0)  # Here and below, optimising would cost more time than it saves.
target_include_directories(quadrille_test_main PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(quadrille_test_main SYSTEM PUBLIC ${DOCTEST_INCLUDE_DIR})
target_compile_definitions(quadrille_test_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BINARY_DIR="${PROJECT_BINARY_DIR}")

# One executable for a folder, and one CTest test for each file in it.
function(add_test_folder folder library optimisation)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE quadrille_test_main ${library})
  target_compile_options(${folder}_tests PRIVATE ${optimisation})
  compile_in_batches(${folder}_tests)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${folder}/${name} COMMAND ${folder}_tests --source-file=*/${name}.cpp)
    set_tests_properties(${folder}/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 900)
  endforeach()
endfunction()

add_test_folder(library quadrille::quadrille $<$<CONFIG:Release>:-O1>)

# Passes if the command succeeds and its output matches. By itself, PASS_REGULAR_EXPRESSION ignores the exit status.
function(add_output_test name pattern)
  add_test(NAME ${name} COMMAND sh -c [["$@" || echo "exit status $?"]] sh ${ARGN})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}" FAIL_REGULAR_EXPRESSION "exit status [0-9]")
endfunction()

add_output_test(harness/right_output_but_bad_status "^92" sh -c "echo 92 && exit 1")
set_tests_properties(harness/right_output_but_bad_status PROPERTIES WILL_FAIL ON)

# Each example prints its answer, which is a published number. Further arguments go to the program.
function(add_example name answer)
  add_executable(example_${name} ${PROJECT_SOURCE_DIR}/docs/examples/${name}.cpp)
  target_link_libraries(example_${name} PRIVATE quadrille::quadrille)
  target_compile_options(example_${name} PRIVATE -O0)
  add_output_test(example/${name} "${answer}" ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:example_${name}> ${ARGN})
endfunction()

add_example(solve "^534678912672195348198342567859761423426853791713924856961537284287419635345286179 unique")
add_example(queens "^92 ")
add_example(pentominoes "^8 tilings[^\n]*\n\n[A-Z\n]*\n\n[A-Z\n]*$")
add_example(colouring "^81 vertices, 810 edges\n534678912672195348198342567859761423426853791713924856961537284287419635345286179")
add_example(different_grids "^2 of 4x4\n49 of 6x6\n$" 4 6)
add_example(unavoidable_sets "\n4 clues at least, over 2 different grids\n$" 4)
add_example(magic_square "\n8 squares")

if(QUADRILLE_PROGRAM)
  add_example(rate_and_compare "^line 2: easy\nline 3: hard\nline 4: beyond\ntextbook: .*\ndlx: "
    ${CMAKE_CURRENT_SOURCE_DIR}/package/puzzles.csv)
  target_link_libraries(example_rate_and_compare PRIVATE quadrille::tools)
  add_example(own_rule "^dlx: solved 5 of 11\n.*fewest rivals: solved 11 of 11")
  target_link_libraries(example_own_rule PRIVATE quadrille::tools)
  add_test_folder(program quadrille_application -O0)
  add_library(small_solver MODULE solvers/small_solver.cpp)
  add_library(shared_solver MODULE ${PROJECT_SOURCE_DIR}/docs/examples/shared_solver.cpp)
  target_link_libraries(shared_solver PRIVATE quadrille::quadrille)
  add_dependencies(program_tests quadrille small_solver shared_solver)
  add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.sh console ${PROJECT_BINARY_DIR})
endif()
