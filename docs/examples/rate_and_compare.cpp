// Reads a file of puzzles, such as a CSV table, rates each, and compares two engines on them all.

#include <iostream>
#include <quadrille/compare.hpp>
#include <quadrille/files.hpp>
#include <quadrille/setter.hpp>

int main(int argc, char** argv) {
  quadrille::Corpus corpus{argc > 1 ? argv[1] : "-", {}};
  for (const quadrille::Record& record : quadrille::read_puzzles(corpus.name)) {
    std::cout << "line " << record.line << ": " << record.fault;
    if (record.puzzle) {
      const quadrille::Rating rating = quadrille::rate(corpus.puzzles.emplace_back(*record.puzzle));
      std::cout << (rating.grade ? name_of(*rating.grade) : name_of(rating.verdict));
    }
    std::cout << '\n';
  }
  for (const auto& result : quadrille::compare({corpus}, {.engines = {"textbook", "dlx"}}).results)
    std::cout << result.engine << ": " << result.median_microseconds().value_or(0) << " us a puzzle\n";
}
