#include "io/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <memory>

namespace quadrille::io {
namespace {

class Transcoder {
 public:
  explicit Transcoder(ByteSource source) : source_(std::move(source)) {}

  std::size_t read(std::span<char> buffer) {
    if (!started_) start();
    if (from_.getAlias() != nullptr) return convert(buffer);
    if (unread_.empty()) return ended_ ? 0 : source_(buffer);
    const std::size_t count = unread_.copy(buffer.data(), buffer.size());
    unread_.remove_prefix(count);
    return count;
  }

 private:
  void start() {
    constexpr std::size_t kLongestMark = 5;
    started_ = true;
    for (std::size_t length = 0; length < kLongestMark && !ended_; length = unread_.size()) fetch(length);
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_length = 0;
    const char* const encoding = ucnv_detectUnicodeSignature(
        unread_.data(), static_cast<std::int32_t>(unread_.size()), &mark_length, &status);
    if (encoding == nullptr) return;
    unread_.remove_prefix(mark_length);
    from_.adoptInstead(ucnv_open(encoding, &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
  }

  void fetch(std::size_t kept) {
    const std::size_t count = source_(std::span(raw_).subspan(kept));
    unread_ = {raw_.data(), kept + count};
    ended_ = count == 0;
  }

  std::size_t convert(std::span<char> buffer) {
    char* out = buffer.data();
    for (bool flushed = false; out == buffer.data() && !flushed; flushed = ended_) {
      if (unread_.empty() && !ended_) fetch(0);
      const char* in = unread_.data();
      UErrorCode status = U_ZERO_ERROR;  // Bad bytes become U+FFFD, and a full buffer is continued next time.
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, buffer.data() + buffer.size(), &in,
                     in + unread_.size(), pivot_.data(), &pivot_read_, &pivot_write_,
                     pivot_.data() + pivot_.size(), 0, static_cast<UBool>(ended_), &status);
      unread_.remove_prefix(in - unread_.data());
    }
    return out - buffer.data();
  }

  ByteSource source_;
  std::array<char, 65536> raw_{};
  std::string_view unread_;
  bool started_ = false;
  bool ended_ = false;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_write_ = pivot_.data();
};

char ascii_for(UChar32 c) {
  if (c < 0x80) return static_cast<char>(c);
  if (c == U'·' || c == U'•') return '.';
  if (ublock_getCode(c) == UBLOCK_BOX_DRAWING) return '|';
  if (u_hasBinaryProperty(c, UCHAR_QUOTATION_MARK) != 0) return '\'';
  return u_hasBinaryProperty(c, UCHAR_DASH) != 0 ? '-' : kForeign;
}

}  // namespace

ByteSource as_utf8(ByteSource source) {
  return [transcoder = std::make_shared<Transcoder>(std::move(source))](std::span<char> buffer) {
    return transcoder->read(buffer);
  };
}

std::string to_ascii(std::string_view utf8) {
  if (std::ranges::all_of(utf8, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
    return std::string(utf8);
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString text = icu::Normalizer2::getNFKCInstance(status)->normalize(
      icu::UnicodeString::fromUTF8({utf8.data(), static_cast<std::int32_t>(utf8.size())}), status);
  std::string ascii;
  for (std::int32_t i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
    if (u_hasBinaryProperty(text.char32At(i), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0)
      ascii += ascii_for(text.char32At(i));
  }
  return ascii;
}

}  // namespace quadrille::io
