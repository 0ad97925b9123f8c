#include "cover/verify.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace quadrille::cover {

std::optional<std::string> fault_in(const Matrix& matrix, std::span<const Label> solution) {
  std::set<Label> unseen;
  for (const Label label : solution) {
    if (!unseen.insert(label).second) return "option " + std::to_string(label) + " is chosen twice";
  }
  std::vector<std::vector<Colour>> uses(matrix.item_count);
  for (std::size_t option = 0; option < matrix.labels.size(); ++option) {
    if (unseen.erase(matrix.labels[option]) == 0) continue;
    for (std::size_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry)
      uses[matrix.items[entry]].push_back(matrix.colours.empty() ? kUncoloured : matrix.colours[entry]);
  }
  if (!unseen.empty()) return "there is no option " + std::to_string(*unseen.begin());

  for (std::size_t item = 0; item < uses.size(); ++item) {
    const std::vector<Colour>& own = uses[item];
    if (item < matrix.bounds.size()) {
      if (own.size() < matrix.bounds[item].lower || own.size() > matrix.bounds[item].upper)
        return "item " + std::to_string(item) + " is covered " + std::to_string(own.size()) + " times";
    } else if (own.size() > 1 &&
               (own[0] == kUncoloured || std::ranges::count(own, own[0]) != std::ssize(own))) {
      return "item " + std::to_string(item) + " is shared, but not in one colour";
    }
  }
  return std::nullopt;
}

}  // namespace quadrille::cover
