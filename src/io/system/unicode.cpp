// Encodings and normal forms, through ICU.

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <array>
#include <memory>

#include "io/system/unpack.hpp"

namespace quadrille::io {
namespace {

/// Bad bytes become U+FFFD.
struct Transcoder {
  ByteSource source;
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer from;
  icu::LocalUConverterPointer to;
  std::string block;
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_write = pivot.data();

  Transcoder(ByteSource bytes, const char* encoding)
      : source(std::move(bytes)), from(ucnv_open(encoding, &status)), to(ucnv_open("UTF-8", &status)) {}

  std::string_view next() {
    const std::string_view bytes = source();
    const char* in = bytes.empty() ? "" : bytes.data();
    block.resize((4 * bytes.size()) + 16);
    char* out = block.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &out, out + block.size(), &in, in + bytes.size(),
                   pivot.data(), &pivot_read, &pivot_write, pivot.data() + pivot.size(), 0,
                   static_cast<UBool>(bytes.empty()), &status);
    return out == block.data() && !bytes.empty() ? next() : std::string_view(block.data(), out);
  }
};

}  // namespace

ByteSource as_text(const std::string& name, ByteSource bytes) {
  ByteSource source = unpacked(name, std::move(bytes));
  const std::string start = peek_start(source);
  UErrorCode status = U_ZERO_ERROR;
  const char* const encoding = ucnv_detectUnicodeSignature(start.data(), std::ssize(start), nullptr, &status);
  if (encoding == nullptr) return source;
  return [own = std::make_shared<Transcoder>(std::move(source), encoding)] { return own->next(); };
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string normalised(std::string_view utf8, bool in_one_case) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const form = in_one_case ? icu::Normalizer2::getNFKCCasefoldInstance(status)
                                                   : icu::Normalizer2::getNFKCInstance(status);
  std::string normal;
  return form->normalize(icu::UnicodeString::fromUTF8(utf8), status).toUTF8String(normal);
}

}  // namespace quadrille::io
