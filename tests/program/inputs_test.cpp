// Compressed files, 0/1 matrices, and files that were meant for another command.

#include "io/cover_format.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

constexpr auto kKnuth = "a b c d e f g\nc e\na d g\nb c f\na d f\nb g\nd e g\n";
constexpr auto kMatrix =
    "0 0 1 0 1 0 0\n1 0 0 1 0 0 1\n0 1 1 0 0 1 0\n1 0 0 1 0 1 0\n0 1 0 0 0 0 1\n0 0 0 1 1 0 1\n";

/// Nothing, if the bytes are refused.
std::optional<std::string> text_of(const std::string& bytes) try {
  io::Input input = io::Input::from_text("f", bytes);
  std::string text;
  while (const std::optional<std::string_view> line = input.next_line()) text.append(*line) += '\n';
  return text;
} catch (const InputError&) {
  return std::nullopt;
}

TEST_CASE("a compressed file reads as what it holds, and a cut one says so") {
  for (const std::string& pack :
       std::vector<std::string>{"gzip -c", "bzip2 -c", "xz -c", "zstd -qc", "zip -q -"}) {
    CAPTURE(pack);
    CHECK(sh("cp $D/easy.txt e; " + pack + " e > z; quadrille convert --to line z | cmp - e") == Outcome{""});
    CHECK(sh("cp $D/queens-8.dlx q; " + pack + " q | quadrille cover --count") == Outcome{"92\texact\n"});
    check_refused(sh("cp $D/easy.txt e; " + pack + " e > z; head -c 5000 z | quadrille solve > /dev/null"),
                  "cannot unpack");
  }
  CHECK(
      sh("echo $P > a; echo $P > b; zip -q z a b; quadrille solve z.zip") ==
      Outcome{"", "z.zip: this archive holds more than one file; unpack it, or save a workbook as CSV\n", 2});
  check_refused(sh("quadrille solve", std::string("\x93NUMPY\x01") + '\0'), ".npy");
}

TEST_CASE("text that begins almost as a packed file does is text") {
  for (const std::string start : {"", "B", "BZh9", "BZh9 puzzles", "PK", "PK001,", "(", "P*M"})
    CHECK(text_of(start + "\n") == start + "\n");
}

TEST_CASE("a line or its end may span two blocks, whether it is read or peeked at") {
  constexpr std::size_t kBlock = 65536;
  for (const char* const end : {"\n", "\r\n", "\r"}) {
    for (const std::size_t length : {kBlock - 3, kBlock - 2, kBlock - 1, kBlock, 3 * kBlock}) {
      const std::string first(length, 'a');
      const std::string bytes = first + end + "b" + end + end + "c";
      CHECK(text_of(bytes) == first + "\nb\n\nc\n");
      io::Input input = io::Input::from_text("f", bytes);
      {
        const io::Input::Lookahead lookahead(input);
        input.skip_to(4);
        CHECK(input.peek_line() == "c");
      }
      CHECK(input.next_line() == first);
      CHECK(input.next_line() == "b");
    }
  }
}

TEST_CASE("no flipped bit in a compressed file changes its text in silence") {
  constexpr std::size_t kSignatureBytes = 6;
  for (const std::string& pack : std::vector<std::string>{"gzip -n", "bzip2", "xz", "zstd -q", "tar cz"}) {
    CAPTURE(pack);
    const std::string make = pack == "tar cz" ? "tar czf - q" : pack + " < q";
    const std::string bytes = sh("cp $D/queens-8.dlx q; " + make).out;
    for (std::size_t bit = 8 * kSignatureBytes; bit < 8 * bytes.size(); bit += 7) {
      std::string damaged = bytes;
      damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1U << (bit % 8)));
      CAPTURE(bit);
      if (const std::optional<std::string> text = text_of(damaged)) REQUIRE(text == text_of(bytes));
    }
  }
}

TEST_CASE("a damaged or cut later member gives the answers before it, and then an error") {
  const std::string verdicts = " > z; quadrille solve z > out 2> err; echo $?; grep -c unique out; cat err";
  for (const std::string& pack : std::vector<std::string>{"gzip", "bzip2"}) {
    CAPTURE(pack);
    const std::string members = "head -n 3 $D/easy.txt | " + pack + " > m; ";
    CHECK(sh(members + "(cat m m; head -c 99 /dev/zero)" + verdicts) == Outcome{"0\n6\n"});
    for (const char* const rest : {"head -c 1 m", "head -c 12 m", "echo x; cat m", "tr 0-9A-Z a < m"})
      check_shows(sh(members + "(cat m; " + rest + ")" + verdicts), {.out = {"2\n3\nz: cannot unpack"}});
  }
  check_shows(sh("head -n 3 $D/easy.txt | gzip | head -c -3" + verdicts), {.out = {"2\n3\n", "cut short"}});
}

TEST_CASE("an archive may have clutter and folders beside its one file, with names in any script") {
  const std::string folder =
      "export LC_ALL=C.UTF-8; mkdir -p 数独 __MACOSX/数独; echo $P > 数独/é.txt; "
      "echo x | tee 数独/.DS_Store 数独/._é.txt > __MACOSX/数独/._é.txt; ";
  for (const char* const pack : {"zip -qr - 数独 __MACOSX", "tar czf - 数独"}) {
    CHECK(sh(folder + pack + " > z; quadrille count z; quadrille count < z") ==
          Outcome{"1\texact\n1\texact\n"});
  }
}

TEST_CASE("a file is not read while the results go to it") {
  for (const std::string command : {"solve s >> s", "count < s >> s", "check $P --answers-file s >> s"})
    check_shows(sh("echo $P > s; quadrille " + command + "; echo $?; wc -l < s"),
                {.out = {"2\n1\n"}, .err = {"also the output"}});
}

TEST_CASE("cover reads 0/1 matrices and // comments") {
  const std::string matrix = kMatrix;
  for (const std::string& text :
       std::vector<std::string>{matrix, "// Knuth's example\n6 7\n" + matrix, "A B C D E F G\n" + matrix,
                                "100\n011 // both\n", "1,0,0\n0,1,1\n", "[[1. 0. 0.]\n [0. 1. 1.]]\n",
                                std::string("// items\n") + kKnuth, "0 1\n0\n1\n"}) {
    CAPTURE(text);
    CHECK(sh("quadrille cover --count", text) == Outcome{"1\texact\n"});
  }
  check_refused(sh("quadrille cover", matrix + "1 0\n"),
                ":7: this row has 2 fields, where the others have 7");
  check_refused(sh("quadrille cover", matrix + "1 0 2 0 0 0 0\n"), ":7: a row of a matrix");
  CHECK(sh("quadrille convert --to matrix $E | quadrille cover --count") == Outcome{"288\texact\n"});
}

TEST_CASE("a cover problem is told from puzzles without being consumed") {
  for (const char* const text : {kKnuth, kMatrix}) {
    io::Input input = io::Input::from_text("f", text);
    CHECK(io::holds_cover_problem(input));
    CHECK(std::string_view(text).starts_with(input.next_line().value_or("none")));
    check_refused(sh("quadrille solve", text), "quadrille cover");
  }
  for (const char* const text : {"1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n", "1000\n0000\n0000\n0000\n"}) {
    io::Input input = io::Input::from_text("f", text);
    CHECK(!io::holds_cover_problem(input));
  }
}

TEST_CASE("a puzzle with tall boxes is told the option that it needs") {
  const std::string rows = "1.....\n..1...\n......\n......\n......\n......\n";
  check_shows(sh("quadrille solve", rows), {.out = {"-\tnone"}, .err = {"--box 3x2"}, .status = 1});
  check_shows(sh("quadrille solve --box 3x2", rows), {.out = {"\tmultiple"}, .status = 1});
}

}  // namespace
}  // namespace quadrille::tests
