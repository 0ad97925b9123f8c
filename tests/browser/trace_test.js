// The replay page, on grids.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { PUZZLE, SOLUTION, WIDE, PHONE, quadrille, withPage, resize, printedSheets, wholeTrace, assertInView } = require("./pages");

const firstOf = (tier) => fs.readFileSync(`${__dirname}/../../data/${tier}.txt`, "utf8").slice(0, 81);
const gridOf = async (panel) => (await panel.locator(".cell text").allTextContents()).map((text) => text || ".").join("");
const cellAt = (name) => (name[1] - 1) * 9 + (name[3] - 1);

/** The cells of a unit of classic Sudoku, such as "box 5". */
function cellsOf(unit) {
  const [kind, number] = unit.split(" ");
  const place = { row: (i) => Math.floor(i / 9), column: (i) => i % 9, box: (i) => Math.floor(i / 27) * 3 + Math.floor((i % 9) / 3) }[kind];
  return [...Array(81).keys()].filter((cell) => place(cell) === number - 1);
}

const UNITS = ["row", "column", "box"].flatMap((kind) => [..."123456789"].map((number) => `${kind} ${number}`));
const CELLS = new Map(UNITS.map((unit) => [unit, cellsOf(unit)]));
const PEERS = [...Array(81).keys()].map((cell) => [...CELLS.values()].filter((cells) => cells.includes(cell)).flat());

/** The options of each open item, from the board alone. */
function itemsOf(board) {
  const fits = (cell, digit) => board[cell] === "." && PEERS[cell].every((peer) => board[peer] !== digit);
  const items = new Map();
  for (let cell = 0; cell < 81; cell++) {
    if (board[cell] === ".") items.set(`r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`, [..."123456789"].filter((digit) => fits(cell, digit)).length);
  }
  for (const [unit, cells] of CELLS) {
    for (const digit of "123456789") {
      if (cells.every((cell) => board[cell] !== digit)) items.set(`${digit} in ${unit}`, cells.filter((cell) => fits(cell, digit)).length);
    }
  }
  return items;
}

/** Checks one sentence against the board. `branches` are those of the last choice, for the placement that follows it. */
function checkSentence({ sentence, board }, branches) {
  const number = (word) => (word === "no" || word === "none" ? 0 : Number(word));
  const match = (pattern) => pattern.exec(sentence)?.slice(1);
  const items = /has|item/.test(sentence) && !/cannot/.test(sentence) ? itemsOf(board) : null;
  let words;
  if ((words = match(/^The first empty cell is (\w+)\.$/))) {
    assert.equal(board.indexOf("."), cellAt(words[0]));
    return itemsOf(board).get(words[0]);
  }
  if ((words = match(/^(?:Take the (?:first open )?item,? |The item )?“?(r\dc\d|\d in \w+ \d)”?(?:\. It)? has (?:just )?(\w+) (?:candidate|place|option)/))) {
    const size = number(words[1]);
    assert.equal(items.get(words[0]), size);
    assert.equal(/dead end/.test(sentence), size === 0);
    if (/no cell has fewer/.test(sentence)) assert.ok([...items].every(([name, other]) => name.includes(" ") || other >= size));
    if ((words = match(/none of the (\d+) open items has fewer/))) assert.deepEqual([items.size, Math.min(...items.values())], [Number(words[0]), size]);
    if ((words = match(/although “(.*)” has (?:only )?(\w+)/))) assert.ok(items.get(words[0]) === number(words[1]) && number(words[1]) < size);
    return size;
  }
  if ((words = match(/^(\d) cannot go in (\w+): (\w+ \d) has it at (\w+)\.$/))) {
    assert.equal(board[cellAt(words[3])], words[0]);
    assert.ok([words[1], words[3]].every((cell) => CELLS.get(words[2]).includes(cellAt(cell))));
    return branches;
  }
  if ((words = match(/(\w+) must be (\d)\.$/) ?? match(/^Try (\d) in (\w+):/)?.reverse())) {
    assert.equal(board[cellAt(words[0])], words[1]);
    assert.equal(/must be/.test(sentence), branches === 1);
  } else if ((words = match(/take \d back from (\w+)\.$/))) {
    assert.equal(board[cellAt(words[0])], ".");
    return Infinity;
  } else {
    assert.match(sentence, /^Every cell is filled: this is a solution\.$/);
    assert.ok(!board.includes("."));
  }
  return branches;
}

const HALF_SOLVED = SOLUTION.slice(0, 36) + PUZZLE.slice(36);
for (const [engine, puzzle] of [["naive", HALF_SOLVED], ["mrv", firstOf("hard")], ["propagate", firstOf("hard")], ["dlx", firstOf("hard")], ["dlx+first", HALF_SOLVED]]) {
  test(`every sentence of ${engine} is true of the board`, () =>
    withPage(["trace", "--engine", engine, puzzle], async (page) => {
      const steps = await wholeTrace(page);
      assert.equal(steps.length, quadrille(["trace", "--engine", engine, puzzle]).split("\n").length - 2);
      let branches = 0;
      steps.forEach((step, i) => assert.doesNotThrow(() => (branches = checkSentence(step, branches)), `step ${i + 1}: ${step.sentence}`));
    }));
}

test("the README's example", (t) =>
  withPage(["trace", "--engines", "naive,dlx", firstOf("easy")], async (page) => {
    const answer = quadrille(["solve", firstOf("easy")]).slice(0, 81);
    const [naive, dlx] = await page.locator(".panel").all();

    await t.test("jumps to each solution, and tells of the search for a second", async () => {
      await page.click("#solution");
      assert.deepEqual([await gridOf(dlx), await dlx.locator(".phase").textContent()], [answer, "Solved"]);
      await page.keyboard.press("s");
      assert.equal(await gridOf(naive), answer);
      await page.keyboard.press("ArrowRight");
      assert.match(await naive.locator("[aria-live] .phase").textContent(), /looking for a second/);
    });

    await t.test("ends on the answer, with the totals", async () => {
      assert.ok(!(await page.isVisible("#closing")));
      await page.keyboard.press("End");
      for (const panel of [naive, dlx]) assert.equal(await gridOf(panel), answer);
      assert.match(await naive.locator(".sentence").textContent(), /this is the only one/);
      assert.match(await page.innerText("#closing"), /naive 6,743 nodes and dlx 59 nodes: dlx needs 114 times fewer/);
      assert.match(await page.innerText("#closing"), /dlx searched less because it always takes the item with the fewest options/);
      await resize(page, WIDE, "end");
    });

    await t.test("keeps its step over a reload, and Space works the focused button", async () => {
      await page.locator("#scrubber").fill("21");
      await page.focus("#forward");
      await page.keyboard.press("Space");
      await page.reload();
      assert.match(await page.textContent("#position"), /^step 22 of/);
      assert.equal(await dlx.locator(".column.removed text").count(), 4);
    });

    await t.test("plays on Space after Start", async () => {
      await page.click("#start");
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), "Pause");
      await page.keyboard.press("Space");
    });

    await t.test("keeps its controls in place on a phone", async () => {
      await page.setViewportSize(PHONE);
      const places = () => Promise.all(["#play", "#scrubber"].map((id) => page.locator(id).boundingBox()));
      const before = await places();
      await page.keyboard.press("End");
      assert.deepEqual(await places(), before);
      await resize(page, PHONE, "end");
      await page.locator("#scrubber").fill("22");
    });

    await t.test("fits a window and a phone, and prints", async () => {
      await resize(page, PHONE, "trace");
      await assertInView(page.locator(".tree, .board, .sentence"), PHONE);
      await resize(page, WIDE, "trace");
      await assertInView(page.locator(".tree, .board, .matrix, .sentence, .lists"), WIDE);
      assert.match((await printedSheets(page, "trace")).join(""), /step 22 of[^]*must be[^]*Removes/);
    });

    await t.test("plays through both solutions within a minute and a half", async () => {
      await page.clock.install();
      await page.evaluate("requestAnimationFrame = (draw) => setTimeout(draw, 250); cancelAnimationFrame = clearTimeout");
      await page.keyboard.press("Home");
      await page.keyboard.press("Space");
      await page.clock.runFor(90_000);
      assert.deepEqual([await page.textContent("#position"), await page.textContent("#play")], ["the end", "Play"]);
    });
  }));

test("a cut trace ends on the answer and the true total", () =>
  withPage(["trace", "--engine", "naive", "--first", "--max-events", "50", PUZZLE], async (page) => {
    assert.match(await page.innerText(".cut"), /Only the first 50 steps are recorded/);
    assert.match(await page.innerText(".counters"), /nodes 0 of 4,208/);
    await page.keyboard.press("End");
    assert.equal(await gridOf(page), SOLUTION);
    assert.match(await page.textContent(".sentence"), /cut at 50 steps.*not recorded/);
    assert.match(await page.innerText("#closing"), /for a first solution takes naive 4,208 nodes/);
  }));

test("a search that runs out of budget is said to be stopped", () =>
  withPage(["trace", "--max-nodes", "5", PUZZLE], async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.textContent(".sentence"), /budget ran out/);
    assert.match(await page.innerText("#closing"), /dlx at least 5 nodes/);
  }, 3));

test("a search that stops at its second solution is not called whole", () =>
  withPage(["trace", "--engines", "naive,dlx", "1..............."], async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.innerText("#closing"), /^The search up to a second solution takes/);
  }));

test("on a 9x9 grid, the links are those of the item in hand", () =>
  withPage(["trace", firstOf("hard")], async (page) => {
    const steps = await wholeTrace(page);
    steps.forEach(({ sentence, lists, live, struck }, i) => {
      const own = Object.entries(lists).find(([label]) => label.startsWith("Options of"))?.[1];
      if (sentence.startsWith("Take")) assert.deepEqual(live.slice(0, own.length), own, `step ${i + 1}`);
      if (lists.Covers) assert.deepEqual(struck.sort(), (lists.Removes ?? []).sort(), `step ${i + 1}`);
    });
    assert.ok(steps.some(({ struck }) => struck.length > 3));
  }));

test("givens that clash are named", () =>
  withPage(["trace", `${PUZZLE.slice(0, 72)}7${PUZZLE.slice(73).replace("8", ".")}`.replace("7...2", "....2")], async (page) => {
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent(".sentence"), "The givens clash: row 9 has 7 at both r9c1 and r9c8.");
    assert.equal(await page.locator(".conflict").count(), 2);
  }));

test("other sizes and rules replay too", async () => {
  await withPage(["trace", "--engines", "propagate,dlx", "--rules", "diagonal,antiking", "--max-events", "250", "--timeout", "0.3", ".".repeat(256)], async (page) => {
    await page.locator("#scrubber").fill("240");
    assert.equal(await page.locator(".cell").count(), 2 * 256);
    await resize(page, WIDE, "large");
  });
  await withPage(["trace", "1..............."], async (page) => {
    await page.locator("#scrubber").fill("4");
    assert.equal(await page.locator(".links .row").count(), 53);
    await resize(page, WIDE, "small");
    await assertInView(page.locator(".board, .matrix, .sentence"), WIDE);
  });
});
