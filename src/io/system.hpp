// All that reading needs from archives and ICU. The folder system/ defines these functions and parse_xml(),
// and opens files. A build for a browser leaves that folder out, and defines its own.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace quadrille::io {

/// Gives the next block of bytes, which is valid until the next call. Empty at the end, and from then on.
using ByteSource = std::function<std::string_view()>;

/// Unpacks the bytes, and converts them to UTF-8 from the encoding that a byte-order mark names.
/// Faults are thrown as InputError, beginning with `name`.
ByteSource as_text(const std::string& name, ByteSource bytes);

bool is_utf8(std::string_view bytes);

/// In Unicode's form NFKC, which has a space for a no-break space and 5 for a wide 5.
std::string normalised(std::string_view utf8, bool in_one_case);

}  // namespace quadrille::io
