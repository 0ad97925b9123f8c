foreach(name puzzles problems variants)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE quadrille_application)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# Only the layers that read input guide the fuzzer. The others compile just as they do for the preset asan.
foreach(target quadrille_io quadrille_run)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
