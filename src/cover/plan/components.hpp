// Splits a problem into *components*, which share no item. A solution of the whole is one solution of each.
#pragma once

#include <memory>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// There may be a million of them, so the matrix of each is made only when it is wanted.
class Components {
 public:
  explicit Components(Matrix whole);

  [[nodiscard]] std::size_t size() const { return order_.size(); }
  /// The smallest comes first. Options keep their labels.
  [[nodiscard]] std::shared_ptr<const Matrix> at(std::size_t index) const;

 private:
  /// Numbers from 0, grouped by their components.
  struct Groups {
    Groups() = default;
    Groups(std::span<const std::uint32_t> group_of, std::size_t groups);
    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t group) const {
      return std::span(members).first(starts[group + 1]).subspan(starts[group]);
    }

    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> members;
  };

  std::shared_ptr<const Matrix> whole_;
  Groups items_;
  Groups options_;
  std::vector<Item> number_of_;  // Of each item, in its component.
  std::vector<std::uint32_t> order_;
};

}  // namespace quadrille::cover
