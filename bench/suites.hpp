// Each function registers one family of benchmarks.
#pragma once

#include <filesystem>

namespace quadrille::bench {

/// solve/CORPUS/ENGINE, and lone/CORPUS for the library's call on one puzzle, for each file in the folder.
void add_corpus_benchmarks(const std::filesystem::path& folder);
/// count/ENGINE/CLUES
void add_counting_benchmarks();
/// cover/PROBLEM/STRATEGY/THREADS, for problems of its own and each .dlx file in the folder.
void add_exact_cover_benchmarks(const std::filesystem::path& folder);
/// choice/FILE/JOB: `auto` against the best named strategy, for each .txt and .dlx file in the folder.
void add_choice_benchmarks(const std::filesystem::path& folder);
/// portfolio/JOB/SET/PROBLEM: `auto` beside each of its contenders. The sets are the two halves of the
/// corpus, and the .dlx files in the folder.
void add_portfolio_benchmarks(const std::filesystem::path& folder);
/// all/FILE/QUESTION for each .dlx file in the folder, and cheapest/FILE for each of OR-Library's, named
/// spp*.
void add_question_benchmarks(const std::filesystem::path& folder);
/// pack/PUZZLE/JOB, for puzzles of its own and each .pack file in the folder.
void add_packing_benchmarks(const std::filesystem::path& folder);
/// prompt/PROBLEM/ENGINE: how late a timeout ends the search.
void add_promptness_benchmarks();

}  // namespace quadrille::bench
