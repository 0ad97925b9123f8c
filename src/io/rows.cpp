#include "io/rows.hpp"

namespace quadrille::io {

namespace {

std::string_view bare(std::string_view field) {
  field = trim(field);
  const bool is_quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return is_quoted ? trim(field.substr(1, field.size() - 2)) : field;
}

}  // namespace

void split_row(std::string_view row, char separator, Fields& fields) {
  if (separator == 0) {
    split_words(row, fields);
    return;
  }
  fields.clear();
  for (std::size_t start = 0, end = 0; start <= row.size(); start = end + 1) {
    end = start + 1;
    if (end < row.size() && row[end] == separator && is_digit(row[start])) {  // As in a matrix.
      fields.emplace_back(&row[start], 1);
      continue;
    }
    // A quote counts only at the start of a field, and two of them within it stand for one.
    for (end = start; end < row.size() && row[end] == ' ';) ++end;
    for (; end < row.size() && row[end] == '"'; ++end) {
      end = row.find('"', end + 1);
      if (end != kNowhere) continue;
      fields.clear();
      return;
    }
    end = std::min(row.find(separator, end), row.size());
    std::string_view& field = fields.emplace_back(row.data() + start, end - start);
    if (field.empty() || field.front() <= '"' || field.back() <= '"') field = bare(field);
  }
}

std::string unquoted(std::string_view field) {
  std::string text;
  for (std::size_t at = 0; at < field.size(); at += field.substr(at).starts_with("\"\"") ? 2 : 1)
    text += field[at];
  return text;
}

Heading::Heading(char its_separator, std::string_view its_header)
    : separator(its_separator), header(its_header) {
  Fields fields;
  if (!header.empty()) split_row(header, separator, fields);
  for (const std::string_view field : fields) names.push_back(unquoted(field));
}

std::optional<std::size_t> Heading::find(std::string_view column) const {
  if (const std::uint32_t number = whole_number(column).value_or(0); number != 0) return number - 1;
  auto found = std::ranges::find(names, column);
  if (found == names.end() && !folded(column).empty())
    found = std::ranges::find(names, folded(column), folded);
  return found == names.end() || column.empty() ? std::nullopt
                                                : std::optional<std::size_t>(found - names.begin());
}

void RowList::add(const RawRow& row) {
  if (row.heading != nullptr && (headings_.empty() || row.heading != headings_.back().get()))
    headings_.push_back(row.heading->shared_from_this());
  if (!memory_) memory_ = std::make_shared<std::pmr::monotonic_buffer_resource>();
  std::pmr::polymorphic_allocator<char> allocator(memory_.get());
  char* const text = allocator.allocate(row.text.size());
  std::ranges::copy(row.text, text);
  const std::span fields(allocator.allocate_object<std::string_view>(row.fields.size()), row.fields.size());
  std::ranges::transform(row.fields, fields.begin(), [&](std::string_view field) {
    return std::string_view(text + (field.data() - row.text.data()), field.size());
  });
  rows_.push_back({{text, row.text.size()}, fields, row.heading});
  bytes_ += row.text.size() + fields.size_bytes();
}

}  // namespace quadrille::io
