#include "io/checkpoint_file.hpp"

#include <zlib.h>

#include <bit>
#include <filesystem>
#include <fstream>

namespace quadrille::io {
namespace {

using Word = std::uint64_t;

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kAnyVersion = "quadrille-checkpoint v";
constexpr std::string_view kFirstLine = "quadrille-checkpoint v1\n";
constexpr std::size_t kWordsOfFirstLine = kFirstLine.size() / sizeof(Word);

Word checksum_of(std::span<const std::byte> bytes, Word so_far = 0) {
  return bytes.empty() ? so_far : crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// Every value is one word, or a length and then so many words.
class WordWriter {
 public:
  explicit WordWriter(std::ostream& stream) : stream_(stream) { bytes(std::as_bytes(std::span(kFirstLine))); }

  void word(Word value) { bytes(std::as_bytes(std::span(&value, 1))); }
  void real(double value) { word(std::bit_cast<Word>(value)); }
  void count(const Count& value) { words(value.words()); }
  void list(const auto& values) { words(std::vector<Word>(values.begin(), values.end())); }

  void words(std::span<const Word> values) {
    word(values.size());
    bytes(std::as_bytes(values));
  }

  void bits(const std::vector<bool>& values) {
    std::vector<Word> packed((values.size() + 63) / 64);
    for (std::size_t index = 0; index < values.size(); ++index)
      packed[index / 64] |= (values[index] ? Word{1} : 0) << (index % 64);
    word(values.size());
    words(packed);
  }

  void end() { word(checksum_); }

 private:
  void bytes(std::span<const std::byte> values) {
    stream_.write(reinterpret_cast<const char*>(values.data()), std::ssize(values));
    checksum_ = checksum_of(values, checksum_);
  }

  std::ostream& stream_;
  Word checksum_ = 0;
};

class WordReader {
 public:
  explicit WordReader(const std::string& path) : path_(path) {
    const std::uintmax_t size = std::filesystem::file_size(path);
    const auto all = std::make_shared<std::vector<Word>>((size / sizeof(Word)) + 1);
    char* const text = reinterpret_cast<char*>(all->data());
    if (!std::ifstream(path, std::ios::binary).read(text, static_cast<std::streamsize>(size)))
      throw std::invalid_argument("cannot read " + path);
    all->pop_back();
    require(size % sizeof(Word) == 0 && all->size() > kWordsOfFirstLine);
    if (!std::string_view(text, size).starts_with(kFirstLine))
      throw std::invalid_argument(path + " is a checkpoint of a version that this release does not know");
    rest_ = std::span(*all).first(all->size() - 1);
    require(checksum_of(std::as_bytes(rest_)) == all->back());
    take(kWordsOfFirstLine);
    owner_ = all;
  }

  void require(bool holds) const {
    if (!holds) throw std::invalid_argument(path_ + " is cut or damaged; remove it to begin the count again");
  }

  Word word() { return take(1).front(); }
  double real() { return std::bit_cast<double>(word()); }
  std::span<const Word> words() { return take(word()); }
  Count count() { return Count::from_words(words()); }

  template <class List>
  List list() {
    const std::span<const Word> values = words();
    return {values.begin(), values.end()};
  }

  std::vector<bool> bits() {
    const Word size = word();
    const std::span<const Word> packed = words();
    require(size <= 64 * packed.size());
    std::vector<bool> values(size);
    for (std::size_t index = 0; index < size; ++index)
      values[index] = (packed[index / 64] >> (index % 64) & 1U) != 0;
    return values;
  }

  /// Of the words that it has returned.
  [[nodiscard]] std::shared_ptr<const void> owner() const { return owner_; }

 private:
  std::span<const Word> take(Word size) {
    require(size <= rest_.size());
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }

  const std::string& path_;
  std::shared_ptr<const void> owner_;
  std::span<const Word> rest_;
};

void write_remainder(WordWriter& out, const cover::Remainder& remainder) {
  out.word(remainder.problem);
  out.word(static_cast<Word>(remainder.method));
  out.real(remainder.work);
  if (remainder.method == cover::Method::sweep) {
    for (const Word word : {remainder.level.layout, remainder.level.step, remainder.level.digits})
      out.word(word);
    out.words(remainder.level.records);
    return;
  }
  out.list(remainder.rule);
  out.real(remainder.share_done);
  out.count(remainder.found);
  out.count(remainder.one_way);
  out.word(remainder.pieces.size());
  for (const cover::Piece& piece : remainder.pieces) {
    out.list(piece.residue.chosen);
    out.bits(piece.residue.live);
    out.count(piece.ways);
    out.real(piece.size);
  }
}

cover::Remainder read_remainder(WordReader& in) {
  cover::Remainder remainder{.problem = in.word()};
  const Word method = in.word();
  in.require(method <= static_cast<Word>(cover::Method::sweep));
  remainder.method = static_cast<cover::Method>(method);
  remainder.work = in.real();
  if (remainder.method == cover::Method::sweep) {
    remainder.level = {in.word(), in.word(), in.word(), in.words(), in.owner()};
    return remainder;
  }
  remainder.rule = in.list<std::string>();
  remainder.share_done = in.real();
  remainder.found = in.count();
  remainder.one_way = in.count();
  for (Word left = in.word(); left > 0; --left) {
    auto chosen = in.list<std::vector<cover::OptionIndex>>();
    remainder.pieces.push_back({{in.bits(), std::move(chosen)}, in.count(), in.real()});
  }
  return remainder;
}

}  // namespace

bool begins_a_checkpoint(std::string_view start) { return start.starts_with(kAnyVersion); }

void write_checkpoint(std::ostream& stream, const CheckpointHead& head, const cover::Saved& saved) {
  WordWriter out(stream);
  out.word(head.problem);
  out.list(head.shard);
  out.real(head.seconds);
  out.word(head.total ? 1 : 0);
  out.count(head.total.value_or(0));
  out.word(saved.counts.size());
  for (const auto& [problem, count] : saved.counts) {
    out.word(problem);
    out.count(count);
  }
  out.word(saved.remainders.size());
  for (const cover::Remainder& remainder : saved.remainders) write_remainder(out, remainder);
  out.end();
}

StoredCheckpoint read_checkpoint(const std::string& path) {
  WordReader in(path);
  StoredCheckpoint stored{{in.word(), in.list<std::string>(), in.real()}, {}};
  const bool is_finished = in.word() != 0;
  if (Count total = in.count(); is_finished) stored.head.total = std::move(total);
  for (Word left = in.word(); left > 0; --left) {
    const Word problem = in.word();
    stored.saved.counts.emplace(problem, in.count());
  }
  for (Word left = in.word(); left > 0; --left) stored.saved.remainders.push_back(read_remainder(in));
  return stored;
}

}  // namespace quadrille::io
