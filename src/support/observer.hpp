// Watches a search as it happens, in the words of exact cover.
#pragma once

#include <cstdint>

namespace quadrille {

class Observer {
 public:
  virtual ~Observer() = default;
  /// The search will branch on `item`, which has `branches` live options. None means a dead end.
  virtual void choose(std::uint32_t item, std::uint32_t branches) = 0;
  virtual void reject(std::uint32_t option) = 0;
  virtual void place(std::uint32_t option) = 0;
  virtual void undo(std::uint32_t option) = 0;
  virtual void solution() = 0;
  /// The search takes back every option at once, and begins again.
  virtual void restart() = 0;
};

/// Searches are templates on their observer. With this one, the calls compile to nothing.
struct Unobserved {
  void choose(std::uint32_t /*item*/, std::uint32_t /*branches*/) const {}
  void reject(std::uint32_t /*option*/) const {}
  void place(std::uint32_t /*option*/) const {}
  void undo(std::uint32_t /*option*/) const {}
  void solution() const {}
};

/// Calls `search` with the observer, or with an Unobserved if there is none.
template <class Search>
auto observed_by(Observer* observer, const Search& search) {
  Unobserved nobody;
  return observer != nullptr ? search(*observer) : search(nobody);
}

}  // namespace quadrille
