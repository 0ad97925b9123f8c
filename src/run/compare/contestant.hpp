// Something that can be timed on a corpus: one of our engines, or someone else's program.
#pragma once

#include <memory>

#include "engines/catalogue.hpp"
#include "run/compare/sample.hpp"

namespace quadrille::run {

class Contestant {
 public:
  virtual ~Contestant() = default;

  /// Untimed: touches the code and the working memory.
  virtual void warm_up() = 0;

  /// Solves the corpus and adds the time to `measurement`. Then, untimed, checks the answers and records any
  /// failure there.
  virtual void run(Measurement& measurement) = 0;
};

std::unique_ptr<Contestant> make_contestant(const std::string& engine, const Sample& sample,
                                            const CompareOptions& options);
std::unique_ptr<Contestant> make_contestant(const External& external, const Sample& sample,
                                            const CompareOptions& options);

}  // namespace quadrille::run
