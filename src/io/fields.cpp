#include "io/fields.hpp"

#include <csv.h>

#include <algorithm>
#include <array>

#include "io/cells.hpp"

namespace quadrille::io {
namespace {

char delimiter_of(std::string_view record) {
  constexpr std::string_view kDelimiters = "\t;,";
  std::array<std::size_t, 3> counts{};
  bool quoted = false;
  for (const char c : record) {
    quoted = quoted != (c == '"');
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += !quoted && c == kDelimiters[i] ? 1 : 0;
  }
  return kDelimiters[std::ranges::max_element(counts) - counts.begin()];
}

void add_field(void* text, std::size_t length, void* fields) {
  static_cast<Fields*>(fields)->emplace_back(trim({static_cast<const char*>(text), length}));
}

}  // namespace

std::optional<Fields> split_fields(std::string_view record) {
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter_of(record));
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
