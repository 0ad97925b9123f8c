// Canonical forms that have been seen, and where each was first seen, in about 80 bytes apiece.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "quadrille/grid.hpp"

namespace quadrille::run {

class FormIndex {
 public:
  /// False if the form was there already.
  bool add(const Grid& form, std::size_t line) { return lines_.try_emplace(pack(form), line).second; }

  [[nodiscard]] std::optional<std::size_t> line_of(const Grid& form) const {
    const auto found = lines_.find(pack(form));
    return found != lines_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  /// A form has at most 81 cells. They take four bits each, and the grid's size comes last.
  using Packed = std::array<char, 42>;

  struct Hash {
    std::size_t operator()(const Packed& form) const {
      return std::hash<std::string_view>()({form.data(), form.size()});
    }
  };

  static Packed pack(const Grid& form) {
    Packed packed{};
    for (std::size_t cell = 0; const Value value : form.values()) {
      packed.at(cell / 2) = static_cast<char>((packed[cell / 2] * 16) + value);
      ++cell;
    }
    packed.back() = static_cast<char>(form.shape().size());
    return packed;
  }

  std::unordered_map<Packed, std::size_t, Hash> lines_;
};

}  // namespace quadrille::run
