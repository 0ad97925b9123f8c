// A table in which every row is a record: a puzzle, or invalid.

#include "io/puzzles/columns.hpp"
#include "io/puzzles/head.hpp"
#include "io/puzzles/row_blocks.hpp"
#include "io/table.hpp"

namespace quadrille::io {
namespace {

Reading record_in(std::size_t line, const RawRow& row, Columns& columns, const ReadOptions& options) {
  if (row.text.size() > kMaxRecordBytes) return faulty(line, kRecordTooLong);
  if (row.fields.empty()) return faulty(line, kOpenQuote);
  // A stray separator moves the later fields from under their headings.
  const std::size_t width = row.heading->names.size();
  if (width != 0 && width < row.fields.size() && !RawRow{"", row.fields.subspan(width)}.is_empty())
    return faulty(line, describe_misfit(row.fields.size(), width));
  if (std::optional<Cells> cells = cells_of_fields(row.fields, false); cells && cells->size() > kLongestRow) {
    if (cells->back() == kEmptyField && side_of(cells->size() - 1)) cells->pop_back();
    return {line, std::move(*cells)};
  }
  Candidates candidates;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    const bool is_expected = columns.role_at(column) == Role::puzzle;
    for (Candidate& found : grids_in(line, trim(to_ascii(row[column])), options, is_expected))
      candidates.push_back({column, std::move(found.grid)});
  }
  return columns.choose(line, row.fields, std::move(candidates));
}

}  // namespace

void read_table(Input& input, const Head& head, Decoder& decoder) {
  Table table(input, head.heading);
  Columns columns(decoder, table.heading());
  const std::optional<Layout>& layout = columns.layout();
  while (const std::optional<RawRow> row = table.next()) {
    const bool fits = layout && row->fields.size() == layout->columns && row->text.size() <= kMaxRecordBytes;
    if ((fits && columns.accept_plain(table.line(), (*row)[layout->column], *row)) || row->is_empty())
      continue;
    decoder.accept(record_in(table.line(), *row, columns, decoder.options()), *row);
  }
}

}  // namespace quadrille::io
