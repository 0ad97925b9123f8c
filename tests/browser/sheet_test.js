// The pages to print, and the replay of a packing.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PUZZLE, SOLUTION, WIDE, PHONE, fileOf, withPage, resize, printedSheets, assertInView } = require("./pages");

const JIGSAW = "aaabbbaabbcbadccccddddcedfffeefffeee";
const gridOf = async (figure) => (await figure.locator(".cell text").allTextContents()).map((text) => text || ".").join("");

/** Whether a wall is drawn between each square and the next to its right, and then the next below. */
function wallsIn(path, rows, columns) {
  return path.evaluate((walls, [height, width]) => Array.from({ length: height * width }, (_, i) => {
    const [x, y] = [(i % width) * 10, Math.floor(i / width) * 10];
    return [[x + 10, y + 5], [x + 5, y + 10]].map((at) => walls.isPointInStroke(new globalThis.DOMPoint(...at)));
  }), [rows, columns]);
}

/** The same from a label for each square. */
function wallsBetween(labels, columns) {
  return [...labels].map((label, i) => [(i + 1) % columns === 0 || labels[i + 1] !== label, labels[i + columns] !== label]);
}

test("puzzles print six to a sheet, and their answers on later ones", () =>
  withPage(["generate", "--count", "12", "--seed", "1", "--solutions", "--rules", "diagonal,windoku"], async (page, output) => {
    const last = [".puzzles", ".answers"].map((part) => gridOf(page.locator(`${part} figure`).last()));
    assert.deepEqual(await Promise.all(last), output.trim().split("\n")[11].split("\t"));
    assert.equal(await page.textContent(".comment"), "Each row, column, box, long diagonal and shaded window holds 1 to 9 once.");
    assert.equal(await page.locator(".tint, .diagonals").count(), 48);
    await resize(page, PHONE, "sheet");
    await resize(page, WIDE, "sheet");
    const sheets = await printedSheets(page, "sheet");
    assert.deepEqual(sheets.map((sheet) => /Puzzles\s+Each row|Answers/.exec(sheet)?.[0].slice(0, 7)), ["Puzzles", "Puzzles", "Answers", undefined]);
  }));

for (const [alphabet, count, pages] of [["0123456789ABCDEF", 4, 2], ["123456789ABCDEFGHIJKLMNOP", 2, 2], ["CDEILMOPS", 7, 2]]) {
  test(`each printed page of grids in ${alphabet} has the rules and the whole alphabet`, () => {
    const grids = fileOf("large.txt", `${alphabet}${".".repeat(alphabet.length ** 2 - alphabet.length)}\n`.repeat(count));
    return withPage(["solve", "--first", "--symbols", alphabet, grids], async (page) => {
      await resize(page, PHONE, `sheet-${alphabet.length}`);
      await resize(page, WIDE, `sheet-${alphabet.length}`);
      const sheets = (await printedSheets(page, `sheet-${alphabet.length}`)).map((sheet) => sheet.replace(/\s/g, ""));
      assert.equal(sheets.findIndex((sheet) => sheet.startsWith("Answers")), pages);
      for (const sheet of sheets.slice(0, pages)) assert.match(sheet, new RegExp(`^PuzzlesEachrow,columnandboxholdseachoftheseonce:${alphabet}\\.\\d+${alphabet}`));
      await page.emulateMedia({ media: "print" });
      for (const [part, least] of [["puzzles", 6.5], ["answers", 5]]) {
        const millimetres = ((await page.locator(`.${part} .cell rect`).first().boundingBox()).width * 25.4) / 96;
        assert.ok(millimetres > least, `${part} with cells of ${millimetres} mm`);
      }
    });
  });
}

test("a jigsaw has its borders", () =>
  withPage(["generate", "--seed", "1", "--regions", JIGSAW], async (page) => {
    assert.deepEqual(await wallsIn(page.locator(".regions").first(), 6, 6), wallsBetween(JIGSAW, 6));
    assert.equal(await page.locator(".region-number").count(), 0);
    await resize(page, WIDE, "jigsaw");
  }));

test("a region in several parts has its cells marked", () =>
  withPage(["generate", "--seed", "1", "--regions", "abba" + "abba" + "ccdd" + "ccdd"], async (page) => {
    const places = await page.locator(".puzzles .region-number").evaluateAll((marks) =>
      marks.map((mark) => ["y", "x"].map((axis) => Math.floor(mark.getAttribute(axis) / 10)).join("") + mark.textContent));
    assert.deepEqual(places, ["00#1", "03#1", "10#1", "13#1"]);
    assert.match(await page.textContent(".comment"), /same mark/);
    await resize(page, WIDE, "scattered");
  }));

test("solve says which answers are not the only one", () =>
  withPage(["solve", fileOf("three.txt", `${PUZZLE}\n${".".repeat(81)}\n55${".".repeat(79)}\n`)], async (page) => {
    assert.deepEqual(await page.locator(".answers figcaption").allTextContents(), ["1 ", "2 one of several answers", "3 no answer"]);
    assert.equal(await gridOf(page.locator(".answers figure").first()), SOLUTION);
  }, 1));

test("a packing's pieces are outlined as in its letters, layer by layer", () =>
  withPage(["pack", "--distinct", "--limit", "30", "data/soma.pack"], async (page, output) => {
    const rows = output.split("\n\n")[29].split("\n").map((row) => row.split("|"));
    for (const layer of [0, 1, 2]) {
      const walls = page.locator("figure").last().locator(".walls").nth(layer);
      assert.deepEqual(await wallsIn(walls, 3, 3), wallsBetween(rows.map((row) => row[layer]).join(""), 3));
    }
    await resize(page, PHONE, "soma");
    await resize(page, WIDE, "soma");
    assert.match((await printedSheets(page, "soma"))[0], /data\/soma.pack: the first 30 of 240 distinct solutions\s+Piet Hein/);
  }));

test("a packing's page says what it shows, of how many, and whether they are distinct", async () => {
  const strip = (length) => fileOf(`${length}.pack`, `board 2x${length}\npieces dominoes any`);
  const cases = [
    [["--limit", "4", strip(16)], "the first 4 of 1,597 solutions"],
    [["--limit", "1001", strip(16)], "the first 1,000 of 1,597 solutions"],
    [["--limit", "5", strip(4)], "all 5 solutions"],
    [["--all", "--distinct", strip(4)], "all 4 distinct solutions"],
    [["--without", "1", strip(2)], "the only solution"],
    [["--sample", "5", strip(4)], "5 drawn at random from 5 solutions"],
    [["--cheapest", "--limit", "2", strip(4)], "2 of 5 solutions, with the fewest pieces found"],
    [["--engine", "dlx", "--max-nodes", "900", fileOf("wide.pack", "board 30x30\npieces dominoes any")], /^the first of at least [\d,]+ solutions?$/],
  ];
  for (const [args, extent] of cases) {
    await withPage(["pack", ...args], async (page) => {
      assert.match((await page.textContent("h1")).split(": ")[1], typeof extent === "string" ? new RegExp(`^${extent}$`) : extent);
      assert.match(await page.textContent("header"), args.includes("--distinct") ? /count as one/ : /count separately/);
    });
  }
});

test("the labels of a solid can be read, whatever its pieces are called", () =>
  withPage(["pack", "--limit", "4", fileOf("solid.pack", "board 3x4x3\npiece straight-three any\n###\npiece square-of-four 3\n##\n##\npiece S 2\n###")], async (page) => {
    assert.equal((await page.textContent(".pieces")).replaceAll("\u00A0", " "), "A straight-three, B square-of-four");
    for (const size of [PHONE, WIDE]) {
      await resize(page, size, "solid");
      const pixels = await page.locator(".piece text").evaluateAll((all) => all.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a));
      assert.ok(pixels.length >= 4 * 36 && Math.min(...pixels) >= 13, `labels of ${Math.min(...pixels)} pixels`);
    }
  }));

for (const command of ["pack", "trace"]) {
  test(`under ${command}, names and comments that hold markup stay text`, () => {
    const name = "</script><img>";
    return withPage([command, fileOf("<i>.pack", `// <img src=x><!--\nboard 1x2\npiece ${name}\n##`)], async (page) => {
      await page.keyboard.press("End");
      assert.equal(await page.textContent(".piece title"), name);
      assert.equal(await page.textContent(".comment"), "<img src=x><!--");
      assert.equal(await page.locator("img").count(), 0);
    });
  });
}

test("the search of a packing is replayed on its board", () =>
  withPage(["trace", "--first", "--engines", "dlx+first,dlx", "data/heart.pack"], async (page) => {
    const panel = page.locator(".panel").last();
    await page.locator("#scrubber").fill("9");
    assert.equal(await panel.locator(".piece").count(), await panel.locator("[data-label=Chosen] .chip").count());
    assert.equal(await panel.locator(".marked").count(), 1);
    await resize(page, PHONE, "heart");
    await assertInView(page.locator(".board"), PHONE);
    await resize(page, WIDE, "heart");
    await page.keyboard.press("End");
    assert.equal(await panel.locator(".piece").count(), 13);
  }));
