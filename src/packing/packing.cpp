#include "quadrille/packing.hpp"

#include <stdexcept>

#include "packing/letters.hpp"
#include "packing/symmetric_search.hpp"

namespace quadrille {

struct Packing::Data : packing::Model {
  Data(packing::Puzzle stated, const packing::Allowance& allowance)
      : Model(std::move(stated), allowance), letters(puzzle.pieces) {
    for (const packing::Piece& piece : puzzle.pieces) piece_names.push_back(piece.name);
  }

  packing::Letters letters;
  std::vector<std::string> piece_names;
};

Packing Packing::parse(std::string_view text, const PackingOptions& options) {
  const packing::Allowance allowance(options.budget);
  return Packing(std::make_shared<const Data>(packing::read_puzzle(text, options), allowance));
}

const Packing::Box& Packing::box() const { return data_->puzzle.board; }
std::span<const std::string> Packing::piece_names() const { return data_->piece_names; }
const std::string& Packing::comment() const { return data_->puzzle.comment; }
std::span<const std::string> Packing::warnings() const { return data_->warnings; }
const CoverProblem& Packing::problem() const { return data_->problem; }
Packing::Placement Packing::placement_of(Option option) const { return data_->placements.at(option); }
std::string Packing::name_of_cell(int cell) const { return data_->puzzle.board.name_of(cell); }

Tally Packing::count(const CoverSettings& settings, Solutions wanted) const {
  return for_each({}, settings, wanted);
}

Tally Packing::for_each(const packing::Visitor& visit, const CoverSettings& settings,
                        Solutions wanted) const {
  if (settings.limit == 0) throw std::invalid_argument("a limit is at least 1");
  if (data_->is_impossible) {
    CoverProblem unsolvable;  // Searching it checks the settings, and gives the tally that the engine would.
    unsolvable.add_primary();
    const Item other = unsolvable.add_primary();
    for (Option option = 0; option < problem().option_count(); ++option) unsolvable.add_option({other});
    return unsolvable.for_each(visit, settings);
  }
  const bool is_restricted = !settings.with.empty() || !settings.without.empty();
  if ((visit || is_restricted) && (wanted == Solutions::all || settings.limit == 1))
    return problem().for_each(visit, settings);
  if (wanted == Solutions::all) return count_all(*data_, settings);
  return visit || is_restricted ? list_distinct(*data_, visit, settings) : count_distinct(*data_, settings);
}

std::string Packing::picture_of(std::span<const Option> solution) const {
  return data_->letters.picture_of(solution, *data_);
}

}  // namespace quadrille
