// Searches the parts of a job on all cores, with the result that one thread would have.
//
// A part is searched in short steps. Threads run ahead into later parts, but what they find is taken up
// strictly in order. So the solutions, their order, and the place where a turn ends do not depend on the
// threads.
#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "cover/contender.hpp"
#include "cover/trees/split.hpp"
#include "support/helpers.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

/// Searches one part at a time. A thread may leave it between steps for another to go on with.
class PartSearcher {
 public:
  virtual ~PartSearcher() = default;
  /// The next step in this part, or its first if the last call was for another.
  virtual Report search(std::size_t part, const Job& job, const Visitor& visit) = 0;
  /// Of the part that it has last searched.
  [[nodiscard]] virtual double share_done() const = 0;
  /// Adds what it has yet to count of that part. `found` includes all that it has reported.
  virtual void add_rest(std::size_t part, const Columns& columns, Remainder& remainder) = 0;
};

class PartedSearch {
 public:
  using Factory = std::function<std::unique_ptr<PartSearcher>()>;

  /// `sizes` has a guess for each part, in any unit. It makes a searcher for each thread, up to so many.
  PartedSearch(std::vector<double> sizes, Factory make_searcher, std::size_t most_searchers);

  /// As Contender::run. The visitor's calls never overlap. A budget of nodes keeps it on one thread.
  Report run(const Job& job, const Visitor& visit, TimeSlice slice);
  /// Of the sizes of all the parts.
  [[nodiscard]] double share_done() const { return share_done_; }
  /// For a count, between runs. To a remainder that has the solutions of all runs, it adds what is known and
  /// what is left of the parts that are under way. Returns the number of parts that have been begun.
  std::size_t add_open_parts(const Columns& columns, Remainder& remainder);

 private:
  struct Run;

  /// A step that waits for those before it.
  struct Held {
    Report report;
    double share_done;
    std::vector<Label> solutions;  // The length of each, and then its options.
  };

  struct OpenPart {
    std::unique_ptr<PartSearcher> searcher;
    std::deque<Held> held;
  };

  void serve(Run& run, Helpers& helpers);
  [[nodiscard]] std::optional<std::size_t> next_part(const Run& run) const;
  void search_step(Run& run, std::size_t index, std::unique_lock<std::mutex>& lock);
  void take_up(Run& run, std::unique_lock<std::mutex>& lock);
  void add_first(Run& run, std::unique_lock<std::mutex>& lock);

  std::vector<double> sizes_;
  double whole_size_;
  Factory make_searcher_;
  std::mutex mutex_;  // Guards what follows.
  std::size_t searchers_to_make_;
  std::vector<std::unique_ptr<PartSearcher>> idle_;
  std::size_t first_ = 0;  // The parts before it have been taken up.
  std::deque<OpenPart> open_;
  std::set<std::size_t> paused_;
  std::size_t labels_held_ = 0;
  double size_done_ = 0;
  double share_done_ = 0;
};

/// Adds the pieces of a part, or else of it and all the parts that follow it in a depth-first search.
void add_pieces_from(const Split& split, std::size_t part, bool with_later_parts, const Walker& walker,
                     const Columns& columns, std::vector<Piece>& pieces);

/// The parts of a split, by a walker and its twins, which start from what it has learned. Both must outlive
/// the result. `node_cycles` is what a node is taken to cost. `bytes` is for the twins.
std::unique_ptr<PartedSearch> walk_parts(const Split& split, Walker& walker, double node_cycles,
                                         std::uint64_t bytes);

}  // namespace quadrille::cover
