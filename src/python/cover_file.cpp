// Cover problems from files.

#include "bindings.hpp"
#include "io/cover_format.hpp"

namespace quadrille::python {
namespace {

/// A file may hold any bytes.
nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

CoverFile read_unlocked(const std::string& path, const CoverReadOptions& options) {
  const Unlocked unlocked;
  io::Input input = io::Input::open(path, [&] { unlocked.handle_signals(); });
  return io::read_cover(input, options);
}

nb::tuple read_cover_file(const nb::bytes& path, std::uint8_t format,
                          const std::vector<std::string>& skip_columns, const std::string& name_column,
                          const std::string& items_column, const std::string& cost_column) {
  const CoverFile file =
      read_unlocked({path.c_str(), path.size()},
                    {static_cast<CoverFormat>(format), name_column, items_column, cost_column, skip_columns});
  nb::list items;
  for (const ItemRule& rule : file.problem.items())
    items.append(nb::make_tuple(bytes_of(rule.name), rule.primary, rule.lower, rule.upper));
  // Options that were dropped stay empty, so that the others keep their numbers.
  std::vector<std::vector<std::pair<Item, std::uint32_t>>> options(file.problem.option_count() +
                                                                   file.dropped_before.size());
  std::vector<std::int64_t> costs(file.costs.empty() ? 0 : options.size());
  for (Option option = 0; option < file.problem.option_count(); ++option) {
    const std::size_t place = file.number_of(option) - 1;
    for (const Use use : file.problem.uses_of(option)) options[place].emplace_back(use.item, use.colour);
    if (!costs.empty()) costs[place] = file.costs[option];
  }
  nb::list warnings;
  for (const std::string& warning : file.warnings) warnings.append(bytes_of(warning));
  return nb::make_tuple(items, options, costs, file.cost_decimals, warnings);
}

}  // namespace

void bind_cover_file(nb::module_& module) { module.def("read_cover_file", &read_cover_file); }

}  // namespace quadrille::python
