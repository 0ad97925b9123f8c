// Cages, lines, dots, outside clues and overlapping grids, on sheets and in the replay.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { WIDE, PHONE, quadrille, fileOf, withPage, resize, wholeTrace } = require("./pages");

const dataOf = (name) => fs.readFileSync(`${__dirname}/../../data/${name}`, "utf8");
const boxesOf = (marks) => marks.evaluateAll((all) => all.map((mark) => {
  const { x, y, width, height } = mark.getBBox();
  return { text: mark.textContent, row: Math.floor((y + height / 2) / 10) + 1, column: Math.floor((x + width / 2) / 10) + 1 };
}));

const SMALL = JSON.stringify({
  size: 4,
  grid: [[{ value: 1, given: true }, {}, {}, {}], ...Array(3).fill(Array(4).fill({}))],
  extraregion: [{ cells: ["R2C2", "R3C3"] }],
  killercage: [{ cells: ["R1C1", "R2C1"], value: "5" }],
  thermometer: [{ lines: [["R1C2", "R1C3", "R1C4"]] }],
  skyscraper: [{ cell: "R4C0", value: "2" }],
});

test("each rule is drawn, and said in words", () =>
  withPage(["solve", "--first", "data/rules.jsonl"], async (page) => {
    const figures = await page.locator(".puzzles figure").evaluateAll((all) => all.map((figure) =>
      [figure.querySelector("figcaption").textContent.split("once.")[1], figure.querySelector(".constraints").innerHTML]));
    assert.equal(figures.length, dataOf("rules.jsonl").trim().split("\n").length);
    assert.deepEqual(figures.filter(([words, marks]) => !words || !marks || /NaN|undefined/.test(words + marks)), []);
    assert.equal(new Set(figures.map(([words]) => words)).size, figures.length);
    assert.deepEqual(await boxesOf(page.locator(".puzzles figure").last().locator(".clue")), [{ text: "3", row: 2, column: 0 }, { text: "5", row: 0, column: 4 }]);
    await resize(page, PHONE, "rules");
    await resize(page, WIDE, "rules");
  }));

test("a cage's sum stands in its first cell", () =>
  withPage(["solve", "data/killer.json"], async (page) => {
    const sums = JSON.parse(dataOf("killer.json")).killercage.map(({ cells: [first], value }) => ({ text: value, row: Number(first[1]), column: Number(first[3]) }));
    assert.deepEqual(await boxesOf(page.locator(".puzzles .cage-sum")), sums);
    await resize(page, WIDE, "killer");
  }));

test("a samurai's givens stand where they were drawn", () =>
  withPage(["solve", "--grids", "samurai", "data/samurai.rows"], async (page) => {
    const givens = dataOf("samurai.rows").split("\n").flatMap((line, row) =>
      [...line].flatMap((text, column) => (/\d/.test(text) ? { text, row: row + 1, column: column + 1 } : [])));
    assert.deepEqual(await boxesOf(page.locator(".puzzles .given text")), givens);
    await resize(page, WIDE, "samurai");
  }));

for (const engine of ["naive", "propagate", "dlx"]) {
  test(`the replay of ${engine} follows a puzzle's constraints`, () =>
    withPage(["trace", "--engine", engine, fileOf("small.json", SMALL)], async (page) => {
      const steps = await wholeTrace(page);
      const solution = quadrille(["solve", "--first", "--engine", engine, "small.json"]).slice(0, 16);
      assert.equal(steps.find(({ sentence }) => /this is a solution/.test(sentence)).board, solution);
      assert.deepEqual(steps.filter(({ sentence }) => /undefined|NaN|pencilmarks|although/.test(sentence)), []);
      if (engine === "naive") assert.ok(steps.some(({ sentence }) => sentence === "A constraint rules out 3 in r2c1."));
      // The page works the options of an item out for itself, and must agree with the search.
      const sizes = steps.flatMap(({ sentence }) => /It has (\d+) option/.exec(sentence)?.[1] ?? []).map(Number);
      const events = quadrille(["trace", "--engine", engine, "small.json"]).trim().split("\n").map((line) => JSON.parse(line));
      if (engine === "dlx") assert.deepEqual(sizes, events.flatMap(({ branches }) => branches || []));
      await resize(page, WIDE, `replay-rules-${engine}`);
    }));
}

test("a samurai can be replayed", () =>
  withPage(["trace", "--grids", "samurai", "--max-events", "40", "data/samurai.rows"], async (page) => {
    assert.deepEqual((await wholeTrace(page)).filter(({ sentence }) => /undefined|although/.test(sentence)), []);
    await resize(page, WIDE, "replay-samurai");
  }));
