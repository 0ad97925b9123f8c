#include "io/puzzle_reader.hpp"

#include <algorithm>

#include "io/structured_readers.hpp"
#include "io/text_reader.hpp"
#include "io/unicode.hpp"

namespace quadrille::io {
namespace {

InputFormat format_begun_by(std::string_view line) {
  line = trim(line);
  const bool is_tags = line.starts_with('<') && line.ends_with('>') && is_letter(line[1]);
  if (is_tags || line.starts_with("<?") || line.starts_with("<!")) return InputFormat::xml;
  return find_json_start(line) != std::string_view::npos ? InputFormat::json : InputFormat::automatic;
}

}  // namespace

void read_puzzles(Input& input, const ReadOptions& options, RecordSink& sink) {
  Decoder decoder(options, sink);
  TextReader text(decoder);
  while (const std::optional<std::string_view> line = input.next_line()) {
    const bool detects = options.format == InputFormat::automatic && text.is_in_preamble();
    const InputFormat format = detects ? format_begun_by(*line) : options.format;
    if (format == InputFormat::json || format == InputFormat::xml) {
      text.finish();
      (format == InputFormat::json ? read_json : read_xml)(input, *line, decoder);
      return;
    }
    text.add_line(input.line_number(), *line);
  }
  text.finish();
}

bool is_typed_puzzle(const std::string& argument) {
  const Cells cells = cells_of(to_ascii(argument));
  return cells.size() >= 15 && looks_like_cells(cells, "");
}

}  // namespace quadrille::io
