#include "io/fields.hpp"

#include <csv.h>

#include <algorithm>
#include <array>

#include "io/cells.hpp"

namespace quadrille::io {
namespace {

void add_field(void* text, std::size_t length, void* fields) {
  static_cast<Fields*>(fields)->emplace_back(trim({static_cast<const char*>(text), length}));
}

}  // namespace

char likeliest_separator(std::string_view record) {
  constexpr std::string_view kSeparators = "\t;,";
  std::array<std::size_t, 3> counts{};
  std::size_t longest = kShortestPuzzle;
  char beside_longest = 0;
  bool quoted = false;
  for (std::size_t start = 0, at = 0; at <= record.size(); ++at) {
    quoted = quoted != record.substr(at).starts_with('"');
    const std::size_t kind =
        at < record.size() && !quoted ? kSeparators.find(record[at]) : kSeparators.size();
    if (kind < counts.size()) ++counts[kind];
    if (at < record.size() && kind >= counts.size()) continue;
    const std::string_view field = trim(record.substr(start, at - start));
    if (field.size() > longest && field.find(' ') == std::string_view::npos &&
        (start != 0 || kind < counts.size())) {
      longest = field.size();
      beside_longest = record[start != 0 ? start - 1 : at];
    }
    start = at + 1;
  }
  return beside_longest != 0 ? beside_longest
                             : kSeparators[std::ranges::max_element(counts) - counts.begin()];
}

std::optional<Fields> split_fields(std::string_view record, char separator) {
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  Fields fields;
  csv_parse(&parser, record.data(), record.size(), add_field, nullptr, &fields);
  // libcsv notices an unclosed quote only when strict. Being strict earlier would refuse a stray quote in a
  // title.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool closed = csv_fini(&parser, add_field, nullptr, &fields) == 0;
  csv_free(&parser);
  return closed ? std::optional(std::move(fields)) : std::nullopt;
}

}  // namespace quadrille::io
