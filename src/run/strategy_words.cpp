#include "run/strategy_words.hpp"

#include <array>

#include "quadrille/engines.hpp"

namespace quadrille::run {

std::string describe_strategy(const std::string& name) {
  using Meaning = std::pair<const char*, const char*>;
  constexpr std::array kMeanings = {Meaning("+first", "branching on the first open item"),
                                    Meaning("+random", "branching on a random item"),
                                    Meaning("+weighted", "favouring items that caused dead ends"),
                                    Meaning("+failures", "favouring items whose branches fail"),
                                    Meaning("+sharp", "favouring items named with #"),
                                    Meaning("+nonsharp", "favouring items not named with #"),
                                    Meaning("+look", "looking ahead before each guess"),
                                    Meaning("+restarts", "breaking ties at random and starting again"),
                                    Meaning("+belief", "trying the likeliest options first")};
  std::string words(find_engine(name).strategy);
  for (const auto& [modifier, meaning] : kMeanings) {
    if (name.find(modifier) != std::string::npos) words.append(", ").append(meaning);
  }
  return words;
}

}  // namespace quadrille::run
