#include "io/cover_format.hpp"
#include "io/problems/builder.hpp"
#include "io/problems/head.hpp"
#include "io/table.hpp"

namespace quadrille::io {
namespace {

std::string opening_comment(Input& input) {
  constexpr std::size_t kMostBytes = 65536;
  const Input::Lookahead lookahead(input);
  std::string comment;
  while (comment.size() < kMostBytes) {
    const std::optional<std::string_view> line = input.next_line();
    if (!line || !uncommented(*line).empty()) break;
    comment.append(trim(line->substr(std::min(line->find_first_not_of("|/ \t"), line->size())))) += '\n';
  }
  return std::string(trim(comment));
}

bool suggests_table(std::string_view line) {
  return std::ranges::none_of(line, is_letter) || line.find_first_of(",;\t[{") != kNowhere;
}

}  // namespace

CoverFile read_cover(Input& input, const CoverReadOptions& options) {
  const bool has_items = !options.items_column.empty();
  const bool has_columns = has_items || !options.name_column.empty() || !options.cost_column.empty() ||
                           !options.skip_columns.empty();
  const CoverFormat table = has_items ? CoverFormat::lists : CoverFormat::matrix;
  CoverFormat format = options.format == CoverFormat::automatic && has_columns ? table : options.format;
  if (has_columns && format != table)
    throw std::invalid_argument(
        "--name-column, --cost-column and --skip-columns go with a matrix, or with lists in the column that "
        "--items-column names");
  ProblemBuilder problem(input);
  std::string comment = opening_comment(input);
  const std::vector<std::string> lines = peek_lines(input, kHeadLines);
  if (format == CoverFormat::automatic) format = format_of_problem(input, lines);
  if (format == CoverFormat::knuth) {
    if (options.format != format && std::ranges::any_of(lines, suggests_table))
      problem.advice =
          "; if this is a table, give --name-column, --cost-column or --items-column, and for other files "
          "--input-format";
    read_knuth(input, options.format == format, problem);
  } else if (format == CoverFormat::orlib) {
    read_orlib(input, problem);
  } else if (format == CoverFormat::ec) {
    read_ec(input, problem);
  } else if (!has_columns && (format == CoverFormat::lists || has_nested_arrays(lines))) {
    read_arrays(input, format, problem);
  } else {
    read_option_table(input, options, problem);
  }
  CoverFile file = problem.finish();
  file.comment = std::move(comment);
  return file;
}

}  // namespace quadrille::io

quadrille::CoverFile quadrille::parse_cover(std::string text, const CoverReadOptions& options) {
  io::Input input = io::Input::from_text("(text)", std::move(text));
  return io::read_cover(input, options);
}
