// Packing puzzles, against published counts and a brute force that shares no geometry with the library.

#include "quadrille/packing.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "support/random.hpp"

namespace quadrille::tests::packings {
namespace {

constexpr Packing::Solutions kDistinct = Packing::Solutions::distinct;

using Cube = std::array<int, 3>;  // Layer, row, column.
using Cubes = std::set<Cube>;
using Move = Cube (*)(Cube);
using Filling = std::set<std::pair<int, Cubes>>;  // Each piece that is placed, with its cubes.

Cube spin(Cube c) { return {c[0], c[2], -c[1]}; }
Cube roll(Cube c) { return {c[1], -c[0], c[2]}; }
Cube mirror(Cube c) { return {c[0], c[1], -c[2]}; }

Cubes moved(const Cubes& cubes, const std::function<Cube(Cube)>& move) {
  Cubes image;
  for (const Cube& cube : cubes) image.insert(move(cube));
  return image;
}

/// All the lists that the moves make of one.
std::set<std::vector<Cube>> closure(const Cubes& cubes, const std::vector<Move>& moves) {
  std::set<std::vector<Cube>> lists = {{cubes.begin(), cubes.end()}};
  for (std::size_t known = 0; std::exchange(known, lists.size()) != lists.size();) {
    for (std::vector<Cube> list : std::set(lists)) {
      for (const Move move : moves) {
        std::ranges::transform(list, list.begin(), move);
        lists.insert(list);
      }
    }
  }
  return lists;
}

Cube shifted(Cube cube, Cube from, Cube to) {
  return {cube[0] - from[0] + to[0], cube[1] - from[1] + to[1], cube[2] - from[2] + to[2]};
}

struct Drawn {
  struct Piece {
    Cubes cubes;
    int least;
    int most;
  };
  Cubes board;
  Cubes optional;
  std::vector<Piece> pieces;
  int turns;  // None, plane or all.

  [[nodiscard]] std::string picture(const Cubes& cubes, bool is_board) const {
    std::string text;
    for (int i = 0; i < 64; ++i) {
      const Cube cube = {i / 4 % 4, i / 16, i % 4};
      const char filled = is_board && optional.contains(cube) ? '?' : '#';
      text += cubes.contains(cube) ? filled : '.';
      if (i % 4 == 3) text += i % 16 == 15 ? '\n' : '|';
    }
    return text;
  }

  [[nodiscard]] std::string text() const {
    std::string text = std::string("turns ") + std::array{"none", "plane", "all"}[turns] + "\nboard\n" +
                       picture(board, true);
    for (int number = 0; const auto& [cubes, least, most] : pieces) {
      text += "piece P" + std::to_string(number++) + ' ' + std::to_string(least) + ".." +
              std::to_string(most) + '\n' + picture(cubes, false);
    }
    return text;
  }
};

Drawn random_puzzle(Random& random) {
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  constexpr std::array<Cube, 8> kBoxes = {
      {{1, 2, 4}, {1, 3, 3}, {1, 3, 4}, {1, 4, 4}, {2, 2, 2}, {2, 2, 3}, {3, 2, 2}, {3, 1, 3}}};
  const Cube box = kBoxes[below(8)];
  Drawn drawn{{}, {}, {}, std::min(below(4), 2)};
  for (int i = 0; i < box[0] * box[1] * box[2]; ++i)
    drawn.board.insert({i / box[2] / box[1], i / box[2] % box[1], i % box[2]});
  const Cube last = *drawn.board.rbegin();
  if (below(5) == 0) drawn.board.erase({0, 0, 0});
  if (below(3) == 0)
    drawn.optional = below(2) == 0 && drawn.board.size() < 10 ? drawn.board : Cubes{{0, 0, 0}, last};
  for (int pieces = 1 + below(3); pieces > 0; --pieces) {
    Cubes cubes = {{1, 1, 1}};
    for (const std::size_t size = (drawn.pieces.empty() ? 2 : 1) + below(4); cubes.size() < size;) {
      Cube cube = *std::next(cubes.begin(), below(static_cast<int>(cubes.size())));
      int& coordinate = cube[box[0] == 1 ? 1 + below(2) : below(3)];
      coordinate = std::clamp(coordinate + (2 * below(2)) - 1, 0, 3);
      cubes.insert(cube);
    }
    const int least = std::max(below(5) - 2, 0);
    const int most = std::max(least, std::array{1, 1, 2, 3, 4, 99}[below(cubes.size() == 1 ? 4 : 6)]);
    drawn.pieces.push_back({cubes, least, most});
    if (below(3) == 0 && cubes.size() > 2)
      drawn.pieces.push_back({moved(cubes, [](Cube c) { return Cube{c[0], c[1], 3 - c[2]}; }), least, most});
  }
  return drawn;
}

class BruteForce {
 public:
  explicit BruteForce(const Drawn& drawn) : drawn_(drawn), copies_(drawn.pieces.size()), free_(drawn.board) {
    std::vector<Move> turns = {spin, roll};
    turns.resize(drawn.turns);
    for (const Drawn::Piece& piece : drawn.pieces) {
      std::set<Cubes>& own = placements_.emplace_back();
      for (const std::vector<Cube>& list : closure(piece.cubes, turns)) {
        for (const Cube& at : drawn.board) {
          const Cubes cubes =
              moved({list.begin(), list.end()}, [&](Cube c) { return shifted(c, list[0], at); });
          if (std::ranges::includes(drawn.board, cubes)) own.insert(cubes);
        }
      }
    }
    for (const std::vector<Cube>& list : closure(drawn.board, {spin, roll, mirror})) add_if_symmetry(list);
    fill();
  }

  [[nodiscard]] Filling least_image_of(const Filling& filling) const {
    Filling least = filling;
    for (const Image& image : images_) {
      Filling other;
      for (const auto& [piece, cubes] : filling)
        other.emplace(image.pieces[piece], moved(cubes, [&](Cube c) { return image.cubes.at(c); }));
      least = std::min(least, other);
    }
    return least;
  }

  static constexpr std::size_t kMostFillings = 600;
  std::set<Filling> fillings;  // It gives up past so many.

 private:
  struct Image {
    std::map<Cube, Cube> cubes;
    std::vector<int> pieces;
  };

  void add_if_symmetry(const std::vector<Cube>& list) {
    Image image;
    for (std::size_t i = 0; const Cube& cube : drawn_.board) {
      const Cube to = shifted(list[i++], std::ranges::min(list), *drawn_.board.begin());
      if (!drawn_.board.contains(to) || drawn_.optional.contains(to) != drawn_.optional.contains(cube))
        return;
      image.cubes[cube] = to;
    }
    for (std::size_t piece = 0; piece < placements_.size(); ++piece) {
      std::set<Cubes> images;
      for (const Cubes& cubes : placements_[piece])
        images.insert(moved(cubes, [&](Cube c) { return image.cubes.at(c); }));
      int other = 0;
      while (other < std::ssize(placements_) &&
             (placements_[other] != images || bounds_of(other) != bounds_of(piece) ||
              std::ranges::count(image.pieces, other) != 0))
        ++other;
      if (other == std::ssize(placements_)) return;
      image.pieces.push_back(other);
    }
    images_.push_back(image);
  }

  [[nodiscard]] std::pair<int, std::size_t> bounds_of(std::size_t piece) const {
    const auto& [cubes, least, most] = drawn_.pieces[piece];
    return {least, std::min<std::size_t>(most, drawn_.board.size() / cubes.size())};
  }

  void fill() {
    if (fillings.size() > kMostFillings) return;
    if (free_.empty()) {
      if (std::ranges::equal(copies_, drawn_.pieces, std::greater_equal(), {}, &Drawn::Piece::least))
        fillings.insert(placed_);
      return;
    }
    const Cube first = *free_.begin();
    for (int piece = 0; piece < std::ssize(placements_); ++piece) {
      for (const Cubes& cubes : placements_[piece]) {
        if (*cubes.begin() != first || copies_[piece] == drawn_.pieces[piece].most ||
            !std::ranges::includes(free_, cubes))
          continue;
        ++copies_[piece];
        placed_.emplace(piece, cubes);
        fill_without(cubes);
        placed_.erase({piece, cubes});
        --copies_[piece];
      }
    }
    if (drawn_.optional.contains(first)) fill_without({first});
  }

  void fill_without(const Cubes& cubes) {
    for (const Cube& cube : cubes) free_.erase(cube);
    fill();
    free_.insert(cubes.begin(), cubes.end());
  }

  const Drawn& drawn_;
  std::vector<std::set<Cubes>> placements_;
  std::vector<Image> images_;
  std::vector<int> copies_;
  Cubes free_;
  Filling placed_;
};

std::pair<int, Cubes> placed_by(Option option, const Packing& packing) {
  const Packing::Box& box = packing.box();
  const auto [piece, cells] = packing.placement_of(option);
  Cubes cubes;
  for (const int cell : cells)
    cubes.insert({cell / box.columns / box.rows, cell / box.columns % box.rows, cell % box.columns});
  return {piece, cubes};
}

std::multiset<Filling> listed(const Packing& packing, const CoverSettings& settings,
                              Packing::Solutions wanted) {
  std::multiset<Filling> fillings;
  const auto keep = [&](std::span<const Option> solution) {
    Filling filling;
    for (const Option option : solution) filling.insert(placed_by(option, packing));
    fillings.insert(filling);
    return true;
  };
  const Tally tally = packing.for_each(keep, settings, wanted);
  CHECK(tally.solutions == fillings.size());
  return fillings;
}

TEST_CASE("random packings, flat and solid, agree with brute force") {
  Random random(1);
  int with_symmetric_solutions = 0;
  for (int round = 0; round < 400; ++round) {
    const Drawn drawn = random_puzzle(random);
    const BruteForce truth(drawn);
    if (truth.fillings.size() > BruteForce::kMostFillings) continue;
    CAPTURE(drawn.text());
    std::map<Filling, int> classes;
    for (const Filling& filling : truth.fillings) ++classes[truth.least_image_of(filling)];
    with_symmetric_solutions +=
        std::ranges::any_of(classes, [&](const auto& c) { return c.second != classes.begin()->second; }) ? 1
                                                                                                         : 0;

    const Packing packing = Packing::parse(drawn.text());
    CoverSettings settings{.engine = std::array{"auto", "dlx", "bitset"}[round % 3],
                           .threads = round % 5 == 0 ? 3U : 1U};
    CHECK(std::ranges::equal(listed(packing, settings, Packing::Solutions::all), truth.fillings));
    CHECK(packing.count(settings).solutions == truth.fillings.size());
    CHECK(packing.count(settings, kDistinct).solutions == classes.size());
    std::set<Filling> seen;
    for (const Filling& filling : listed(packing, settings, kDistinct))
      CHECK((truth.fillings.contains(filling) && seen.insert(truth.least_image_of(filling)).second));
    CHECK(seen.size() == classes.size());

    settings.limit = 1 + (round % 7);
    CHECK(packing.count(settings).solutions == std::min(settings.limit, truth.fillings.size()));
    CHECK(packing.count(settings, kDistinct).solutions == std::min(settings.limit, classes.size()));
    CHECK(listed(packing, settings, kDistinct).size() == std::min(settings.limit, classes.size()));

    const Tally cut = packing.count({.engine = "dlx", .budget = {.max_nodes = 1U + (round % 40)}}, kDistinct);
    CHECK((cut.ending == Ending::budget ? cut.solutions <= classes.size() : cut.solutions == classes.size()));
  }
  CHECK(with_symmetric_solutions > 50);
}

TEST_CASE("with and without keep the classes that have a solution which they allow") {
  Random random(2);
  int narrowed = 0;
  for (int round = 0; round < 240; ++round) {
    const Drawn drawn = random_puzzle(random);
    const BruteForce truth(drawn);
    const Packing packing = Packing::parse(drawn.text());
    const std::size_t options = packing.problem().option_count();
    if (truth.fillings.size() > BruteForce::kMostFillings || options == 0) continue;
    CAPTURE(drawn.text());
    const auto option = static_cast<Option>(random.below(options));
    const bool is_wanted = round % 2 == 0;
    CoverSettings settings;
    (is_wanted ? settings.with : settings.without) = {option};
    std::set<Filling> allowed;
    std::set<Filling> classes;
    for (const Filling& filling : truth.fillings) {
      if (filling.contains(placed_by(option, packing)) != is_wanted) continue;
      allowed.insert(filling);
      classes.insert(truth.least_image_of(filling));
    }
    narrowed += classes.size() < allowed.size() && allowed.size() < truth.fillings.size() ? 1 : 0;
    CHECK(packing.count(settings).solutions == allowed.size());
    CHECK(packing.count(settings, kDistinct).solutions == classes.size());
    for (const Filling& filling : listed(packing, settings, kDistinct))
      CHECK((allowed.contains(filling) && classes.erase(truth.least_image_of(filling)) == 1));
    CHECK(classes.empty());
  }
  CHECK(narrowed > 10);
}

TEST_CASE("packings have their published counts") {
  const auto counts = [](const char* text) {
    const Packing packing = Packing::parse(text);
    return packing.count().solutions.to_string() + ' ' + packing.count({}, kDistinct).solutions.to_string();
  };
  CHECK(counts("board 3x20\npieces pentominoes") == "8 2");
  CHECK(counts("board 2x3x10\npieces pentominoes") == "96 12");
  CHECK(counts("board 5x8\npieces tetrominoes 2") == "3106 783");
  CHECK(counts("board 8x8\npieces dominoes any") == "12988816 1629189");
  CHECK(counts("board 8x8\npieces dominoes 32") == "12988816 1629189");
  CHECK(Packing::parse("board 9x9\npieces hexominoes").piece_names().size() == 35);
}

TEST_CASE("a long distinct listing, which stops remembering its classes, still has each once") {
  const Packing packing = Packing::parse("board 6x8\npieces dominoes any");
  std::uint64_t options = 0;
  const auto add = [&](std::span<const Option> solution) {
    options += solution.size();
    return true;
  };
  CHECK(packing.for_each(add, {.engine = "bitset"}, kDistinct).solutions ==
        packing.count({}, kDistinct).solutions);
  CHECK(options > 1'000'000);
}

TEST_CASE("the pentominoes have their usual letters") {
  for (const std::string picture :
       {".FF\nFF.\n.F.\n", "IIIII\n", "LLLL\nL...\n", "NN..\n.NNN\n", "PPP\nPP.\n", "TTT\n.T.\n.T.\n",
        "U.U\nUUU\n", "VVV\nV..\nV..\n", "W..\nWW.\n.WW\n", ".X.\nXXX\n.X.\n", "YYYY\n.Y..\n",
        "ZZ.\n.Z.\n.ZZ\n"}) {
    std::string board = picture;
    std::ranges::replace_if(board, [](char c) { return c >= 'A'; }, '#');
    const Packing packing = Packing::parse("pieces pentominoes 0..1\nboard\n" + board);
    CHECK(packing.picture_of(packing.problem().find_one().solution.value_or(std::vector<Option>())) ==
          picture);
  }
}

TEST_CASE("pieces that touch never share a letter, however many there are") {
  const Packing packing = Packing::parse("board 9x9x2\npieces monominoes any");
  const std::string picture =
      packing.picture_of(packing.problem().find_one().solution.value_or(std::vector<Option>()));
  REQUIRE(picture.size() == 180);
  for (std::size_t i = 0; i < picture.size(); ++i) {
    for (const std::size_t step : {1, 10, 20})
      CHECK((i % 10 == 9 || i < step || (step == 10 && i % 20 < 10) || picture[i] != picture[i - step]));
  }
}

TEST_CASE("a puzzle may be saved and laid out in many ways") {
  const Packing packing = Packing::parse(
      "\xEF\xBB\xBF// One\r\n//two\r\n\r\n  board  // three\r\n\r\n  ###  \r\n  // four\r\n   ##\r\n"
      "pieces\t1\r\nAA B\r\n   B\r\n",
      {.leave = {"R1C1"}});
  CHECK(packing.comment() == "One\ntwo");
  CHECK(packing.count().solutions == 4);
}

TEST_CASE("a mistake in a puzzle gets its line and its cause") {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", "(text): there is no board"},
      {"board 2x2", "(text): there is no piece"},
      {"board 2x2\nboard 2x2", ":2: there is a board already"},
      {"board 2 x 2", ":1: a board is stated as"},
      {"board 0x2", ":1: a board is stated as"},
      {"board 2x2 gap", ":1: a board is stated as"},
      {"board 99999999999999999999x99999x99999", ":1: the box round the board has more than the limit"},
      {"board\n##\n\n##", ":4: '##' is no statement"},
      {"board\n#\t#", ":2: a tab cannot stand here"},
      {"piece L\nXX", ":2: 'XX' cannot stand here"},
      {"piece L\npiece M\n#", ":1: a picture with a cell in it should follow"},
      {"piece L\n##|#\n#", ":3: this row has another number of layers"},
      {"piece L\n## | #.\n#. | ..", ":1: the spaces before a layer"},
      {"piece L\n  ##|#.\n  #.|..", ":1: the spaces before a layer"},
      {"piece L 3..2\n#", ":1: '3..2' is no count"},
      {"pieces\nAA\nTurns none", ":3: 'Turns' is no statement"},
      {"board 2x3\npiece 1..4\n#", ":2: '1..4' is a count, and the piece's name comes first"},
      {"piece any\n#", ":1: 'any' is a count"},
      {"piece 2.. L\n#", ":1: '2..' is a count"},
      {"pieces\nAAB\nturn all", ":3: 'turn' is no statement"},
      {"pieces\nttn\n// a comment\nTRUNS all", ":4: 'TRUNS' is no statement"},
      {"pieces\nAAB\npeice L\n##", ":3: 'peice' is no statement"},
      {"pieces\nAAB\nboard3x4", ":3: 'board3x4' is no statement"},
      {"pieces\nAAB\nrotate no", ":3: 'rotate' is no statement"},
      {"pieces\nAAB\ntrn plane", ":3: 'plane' is no statement"},
      {"pieces\npentominoes", ":2: 'pentominoes' is no statement"},
      {"piece L\n##\nbord 2x2", ":3: 'bord' is no statement"},
      {"pieces pentominos", ":1: 'pentominos' is no set"},
      {"pieces pentominoes\npiece L\n#", ":2: there is a piece 'L' already"},
      {"turns some", ":1: turns is followed by"},
      {"board 300x300\npieces pentominoes",
       ":2: with the piece 'L', the puzzle is past the limit of 1,000,000"}};
  for (const auto& [text, message] : mistakes) {
    std::string said;
    try {
      Packing::parse(text);
    } catch (const std::invalid_argument& mistake) {
      said = mistake.what();
    }
    CAPTURE(said);
    CHECK(said.find(message) != std::string::npos);
  }
}

TEST_CASE("rows of small letters, and numbers as names, are still pieces") {
  const auto pieces_in = [](const std::string& text) {
    return Packing::parse("board 4x4 gaps\n" + text).piece_names().size();
  };
  CHECK(pieces_in("pieces\nabcd") == 4);
  CHECK(pieces_in("pieces\nflip\nflip") == 4);
  CHECK(pieces_in("pieces\nrrggbb y") == 4);
  CHECK(pieces_in("pieces\nAA\nturn.") == 5);
  CHECK(Packing::parse("board 2x2\npiece 2\n##\npiece 3\n##").warnings().empty());
  const Packing lone = Packing::parse("board 2x2 gaps\npiece 2\n##");
  REQUIRE(lone.warnings().size() == 1);
  CHECK(lone.warnings()[0].starts_with("(text):2: the piece '2' has one copy"));
}

TEST_CASE("the budget holds before a packing's search begins") {
  const std::string text = "board 12x12x12\npieces dominoes any";
  const std::atomic<bool> stop = true;
  CHECK_THROWS_AS(Packing::parse(text, {.budget = {.seconds = 0}}), CutShort);
  CHECK_THROWS_AS(Packing::parse(text, {.budget = {.interrupt = &stop}}), CutShort);
  CHECK_THROWS_AS(Packing::parse(text, {.budget = {.memory = 100'000}}), OutOfMemory);
  const Packing cube = Packing::parse(text);
  for (const Packing::Solutions wanted : {Packing::Solutions::all, kDistinct}) {
    const Tally tally = cube.count({.budget = {.interrupt = &stop}}, wanted);
    CHECK((tally.ending == Ending::interrupted && tally.solutions == 0 && !tally.nodes));
  }
  CHECK(cube.for_each([](auto) { return true; }, {.budget = {.seconds = 0}}, kDistinct).ending ==
        Ending::budget);
  CHECK_THROWS_WITH_AS(static_cast<void>(cube.count({.budget = {.memory = 1'000'000}}, kDistinct)),
                       doctest::Contains("its symmetries"), OutOfMemory);
}

TEST_CASE("a count does without the symmetries for which it has no memory") {
  const Packing cube = Packing::parse("board 2x2x4\npieces dominoes any");
  CHECK(cube.count({.engine = "dlx", .budget = {.memory = 20'000}}).solutions == 121);  // OEIS A006253.
}

TEST_CASE("what plainly stands in the way of a solution is named") {
  const auto warning = [](const char* text) {
    const Packing packing = Packing::parse(text);
    CHECK((packing.count().solutions == 0 && packing.count({}, kDistinct).ending == Ending::finished));
    return packing.warnings().empty() ? "" : packing.warnings()[0];
  };
  CHECK(warning("board 8x8\npieces pentominoes") == "(text): the pieces have 60 cells, and the board has 64");
  CHECK(warning("board 31x31\npieces dominoes any") ==
        "(text): the pieces have 960 or 962 cells but nothing between, and the board has 961");
  CHECK(warning("board 9x9\npieces tetrominoes 0..2") ==
        "(text): the pieces have at most 40 cells, and the board has 81");
  CHECK(warning("board 2x30\npieces pentominoes") == "(text):2: the piece 'F' fits nowhere on the board");
}

}  // namespace
}  // namespace quadrille::tests::packings
