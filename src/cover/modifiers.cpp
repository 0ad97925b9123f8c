#include "cover/modifiers.hpp"

#include <algorithm>
#include <array>

#include "support/job.hpp"

namespace quadrille::cover {
namespace {

// In the order of the enumerators. The default has no name.
constexpr std::array<std::string_view, 7> kBranchings = {"",         "first",    "random", "weighted",
                                                         "failures", "frontier", "words"};
constexpr std::array<std::string_view, 3> kPreferences = {"", "sharp", "nonsharp"};
constexpr std::array<std::pair<std::string_view, bool Modifiers::*>, 3> kSwitches = {
    {{"look", &Modifiers::look}, {"restarts", &Modifiers::restarts}, {"belief", &Modifiers::belief}}};

/// Sets `value` if `name` is one of its `names`.
template <class Enum>
bool read(std::string_view name, std::span<const std::string_view> names, Enum& value) {
  const auto found = std::find(names.begin() + 1, names.end(), name);
  if (found == names.end()) return false;
  const std::string_view earlier = names[static_cast<std::size_t>(value)];
  if (!earlier.empty() && earlier != name) {
    throw Unsupported("the modifiers '" + std::string(earlier) + "' and '" + std::string(name) +
                      "' exclude each other");
  }
  value = static_cast<Enum>(found - names.begin());
  return true;
}

}  // namespace

Modifiers parse_modifiers(std::string_view text, Modifiers modifiers) {
  while (!text.empty()) {
    const std::string_view name = text.substr(1, text.find('+', 1) - 1);
    text.remove_prefix(1 + name.size());
    if (const auto own =
            std::ranges::find_if(kSwitches, [&](const auto& entry) { return entry.first == name; });
        own != kSwitches.end()) {
      modifiers.*own->second = true;
    } else if (!read(name, kBranchings, modifiers.branching) &&
               !read(name, kPreferences, modifiers.preference)) {
      throw Unsupported("no modifier is called '" + std::string(name) +
                        "'; choose from first, frontier, random, weighted, failures, words, sharp, nonsharp, "
                        "look, restarts, belief");
    }
  }
  return modifiers;
}

std::string spelling_of(const Modifiers& modifiers) {
  std::string text;
  for (const std::string_view name : {kBranchings[static_cast<std::size_t>(modifiers.branching)],
                                      kPreferences[static_cast<std::size_t>(modifiers.preference)]}) {
    if (!name.empty()) text.append("+").append(name);
  }
  for (const auto& [name, is_on] : kSwitches) {
    if (modifiers.*is_on) text.append("+").append(name);
  }
  return text;
}

}  // namespace quadrille::cover
