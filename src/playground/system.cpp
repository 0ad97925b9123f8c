// What the readers need of the system, as a browser has it: text is UTF-8 already, and JavaScript knows
// Unicode.

#include "io/system.hpp"

#include <cstdlib>
#include <memory>

#include "io/tree.hpp"
#include "playground/worker.hpp"

namespace quadrille::io {

ByteSource as_text(const std::string& /*name*/, ByteSource bytes) { return bytes; }

bool is_utf8(std::string_view /*bytes*/) { return true; }

std::string normalised(std::string_view utf8, bool in_one_case) {
  return std::unique_ptr<char, void (*)(void*)>(browser_normalised(utf8.data(), utf8.size(), in_one_case),
                                                std::free)
      .get();
}

void parse_xml(Input& input, const ReadOptions& /*options*/, Tree& /*tree*/) {
  input.refuse("the playground does not read XML; `quadrille convert` turns it into lines");
}

}  // namespace quadrille::io
