// It is a form of LZW. A code is 0 or 1 before a new character of 8 or 16 bits, 2 at the end, or else the
// number of a phrase. Each new character becomes a phrase, and so does each phrase with the character that
// follows it. A code has as many bits as the next number that could come.

#include "io/variants/lz_string.hpp"

#include <bit>
#include <stdexcept>

#include "io/text.hpp"

namespace quadrille::io {
namespace {

constexpr const char* kDamagedLink = "this link is damaged or cut short";

class Base64Bits {
 public:
  explicit Base64Bits(std::string_view text) : rest_(text) {}

  /// Its lowest bit comes first, though each digit gives its highest first.
  std::size_t number(unsigned bits) {
    std::size_t result = 0;
    for (unsigned place = 0; place < bits; ++place) {
      if (bits_left_ == 0) take_digit();
      result |= ((digit_ >> --bits_left_) & 1U) << place;
    }
    return result;
  }

 private:
  void take_digit() {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (rest_.empty()) throw std::invalid_argument(kDamagedLink);
    auto symbol = static_cast<unsigned char>(rest_[0]);
    const bool is_escape = symbol == '%' && rest_.size() >= 3;
    if (is_escape) std::from_chars(rest_.data() + 1, rest_.data() + 3, symbol, 16);
    rest_.remove_prefix(is_escape ? 3 : 1);
    digit_ =
        kDigits.find(symbol == '-' ? '/' : static_cast<char>(symbol));  // Its alphabet for URLs has a dash.
    bits_left_ = 6;
    if (digit_ == kNowhere) throw std::invalid_argument(kDamagedLink);
  }

  std::string_view rest_;
  std::size_t digit_ = 0;
  unsigned bits_left_ = 0;
};

}  // namespace

std::string unpack_lz_string(std::string_view packed) {
  struct Phrase {
    std::size_t start = 0;  // In the text so far.
    std::size_t length = 0;
  };
  constexpr std::size_t kEnd = 2;
  std::vector<Phrase> phrases(kEnd + 1);
  Base64Bits bits(packed);
  std::string text;
  for (Phrase last;;) {
    const std::size_t code = bits.number(std::bit_width(phrases.size()));
    if (code == kEnd) return text;
    const std::size_t start = text.size();
    if (code < kEnd) {
      const std::size_t character = bits.number(code == 0 ? 8 : 16);
      text += character < 0x80 ? static_cast<char>(character) : '?';
      phrases.push_back({start, 1});
    }
    if (start != 0) phrases.push_back({last.start, last.length + 1});
    if (code >= phrases.size()) throw std::invalid_argument(kDamagedLink);
    // One by one, since the newest phrase ends with its own first character.
    for (std::size_t i = 0; i < phrases[code].length; ++i) text += text[phrases[code].start + i];
    if (text.size() > kMostUnpackedBytes)
      throw std::invalid_argument("this link unpacks to more than the limit of 1 MB");
    last = {start, text.size() - start};
  }
}

}  // namespace quadrille::io
