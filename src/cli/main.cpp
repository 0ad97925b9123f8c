#include "cli/command.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(quadrille::cli::run_program({argv + 1, argv + argc}));
}
