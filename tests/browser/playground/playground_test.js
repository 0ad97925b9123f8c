// The playground, from disk. scripts/playground must have built it.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PUZZLE, SOLUTION, WIDE, IN_FIREFOX, quadrille, withAddress, resize, assertInView } = require("../pages");

const FILE = path.join(__dirname, "../../../build/playground.html");
const NARROW = { width: 390, height: 844 };
const LARGE = "board 30x30\npieces pentominoes any";

const withState = (fields, inspect) => withAddress(`file://${FILE}#${new URLSearchParams(fields)}`, inspect);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const solutionOn = async (page) => (await page.locator("#picture .cell text").allTextContents()).join("");
const textsOf = (page, ...ids) => Promise.all(ids.map((id) => page.textContent(`#${id}`)));

/** Waits until nothing is left to compute, and returns the verdict and the count. */
async function answerOn(page) {
  await page.waitForSelector("body[data-state=idle]", { timeout: 120_000 });
  return (await textsOf(page, "verdict", "count")).join(". ");
}

/** What the program says of this text, under the name that the playground gives it. */
function terminalSays(command, input) {
  return spawnSync("quadrille", [command], { input, encoding: "utf8" }).stderr.split("\n")[0].replace(/^(quadrille: )?\(standard input\)/, "(text)");
}

test("it is one file of under 2 MB, which opens on a solved puzzle", () =>
  withState({}, async (page) => {
    assert.ok(fs.statSync(FILE).size < 2_000_000);
    assert.equal(await answerOn(page), "One solution. There is no other.");
    assert.equal(`${await solutionOn(page)}\tunique\n`, quadrille(["solve", "--format", "line", (await page.inputValue("#text")).replaceAll("\n", "")]));
    await resize(page, WIDE, "playground");
  }));

test("each example has its count", () =>
  withState({}, async (page) => {
    const counts = { "4×4": /^One/, "Empty 9×9": /6,670,903,752,021,072,936,960\./, Queens: / 92\./, "Small cover": / 2\./, "Soma cube": /11,520\./, Pentominoes: /9,356\./ };
    for (const [name, count] of Object.entries(counts)) {
      await press(page, name);
      assert.match(await answerOn(page), count);
    }
    await page.check("#distinct");
    assert.match(await answerOn(page), /2,339, rotations and reflections aside/);
    await resize(page, WIDE, "playground-packing");
  }));

test("a puzzle can be typed as it is read, and clashing givens are marked", () =>
  withState({ sudoku: "....\n....\n....\n...." }, async (page) => {
    assert.match(await answerOn(page), /exactly 288\./);
    await page.getByLabel("Row 1, column 1").click();
    await page.keyboard.type("12x9.1" + "0 1");
    assert.equal(await answerOn(page), "No solution. ");
    const text = await page.inputValue("#text");
    assert.equal(text, "12.1\n..1.\n....\n....\n");
    assert.equal(await page.textContent("#warnings"), terminalSays("solve", text));
    assert.equal(await page.locator("[aria-invalid=true]").count(), 3);
    await resize(page, WIDE, "playground-clash");
    for (const key of ["ArrowUp", "Backspace"]) await page.keyboard.press(key);
    assert.equal(await answerOn(page), `Several solutions. There are exactly ${parseInt(quadrille(["count", "12....1........."]))}.`);
    assert.equal(await page.locator("[aria-invalid=true]").count(), 0);
  }));

test("a puzzle is read in the forms that the program reads", () =>
  withState({}, async (page) => {
    const rows = PUZZLE.match(/.{9}/g);
    const forms = [JSON.stringify(rows.map((row) => [...row])), `Id;Puzzle\n7;${PUZZLE}`, rows.map((row) => `│${[...row.replaceAll(".", "·")].join("\u00A0")}│`).join("\n")];
    for (const form of forms) {
      await page.fill("#text", form);
      await answerOn(page);
      assert.equal(await solutionOn(page), SOLUTION);
      assert.equal(await page.getByLabel("Row 9, column 9").inputValue(), "9");
    }
    await page.fill("#text", `${PUZZLE}\n${PUZZLE}`);
    await answerOn(page);
    assert.match(await page.textContent("#warnings"), /the first of 2/);
    assert.equal(await page.getByLabel("Row 1, column 1").isEditable(), false);
  }));

test("a puzzle can be pasted onto the grid, and Back undoes that", () =>
  withState({ sudoku: PUZZLE }, async (page) => {
    for (const keys of ["Control+A", "Control+C"]) await page.press("#text", keys);
    await page.fill("#text", "1...............");
    await answerOn(page);
    await page.getByLabel("Row 2, column 2").press("Control+V");
    await answerOn(page);
    assert.equal(await solutionOn(page), SOLUTION);
    await page.goBack();
    assert.equal(await page.inputValue("#text"), "1...............");
  }));

test("bad input gets the terminal's message, and stays as it was typed", () =>
  withState({}, async (page) => {
    const cases = [["Sudoku", "solve", PUZZLE.slice(1)], ["Sudoku", "solve", "hello"], ["Packing", "pack", "board 2x2\npiece L\nXX"], ["Exact cover", "cover", "a b\na c"]];
    for (const [kind, command, text] of cases) {
      await page.getByRole("radio", { name: kind }).check();
      await page.fill("#text", text);
      assert.match(await answerOn(page), /^No answer/);
      assert.equal(await page.textContent("#fault"), terminalSays(command, text));
    }
    await page.getByRole("radio", { name: "Packing" }).check();
    assert.equal(await page.inputValue("#text"), cases[2][2]);
  }));

test("the solutions of an edited problem can be stepped through, each once", () =>
  withState({ cover: "a" }, async (page) => {
    await page.fill("#text", "a b c d\na\nb\nc\nd\na b\na c\na d\nb c\nb d\nc d");
    assert.match(await answerOn(page), /exactly 10\./);
    const seen = new Set();
    for (let number = 1; number <= 10; number++) {
      await page.getByText(`Solution ${number}`, { exact: true }).waitFor();
      const solution = await page.textContent("#picture");
      assert.equal(solution.match(/\w/g).sort().join(""), "abcd");
      seen.add(solution);
      if (number < 10) await press(page, "Next");
    }
    assert.equal(seen.size, 10);
    assert.equal(await page.getAttribute("#next", "aria-disabled"), "true");
  }));

test("a link brings back the puzzle, its solution and the step of its replay", () =>
  withState({ packing: "" }, async (page) => {
    await page.fill("#text", "// 100% & more + ü\nboard 4x4\npieces dominoes any");
    await page.check("#distinct");
    assert.match(await answerOn(page), /exactly 9, /);
    for (const number of [2, 3, 4]) {
      await press(page, "Next");
      await page.getByText(`Solution ${number}`, { exact: true }).waitFor();
    }
    await press(page, "Replay the search");
    await press(page, "Step");
    await press(page, "Copy a link");
    const link = await page.inputValue("#link");
    if (!IN_FIREFOX) assert.equal(await page.evaluate("navigator.clipboard.readText()"), link);
    const sights = async (one) => [await answerOn(one), await one.inputValue("#text"), await one.innerHTML("#picture"), ...(await textsOf(one, "which", "position"))];
    await withAddress(link, async (other) => assert.deepEqual(await sights(other), await sights(page)));
  }));

test("text from a link stays text", async () => {
  const markup = "</textarea><img/src=x>";
  for (const fields of [{ cover: `${markup}\n${markup}` }, { packing: `board 1x2\npiece ${markup}\n##` }, { packing: markup }]) {
    await withState({ ...fields, step: 2, solution: markup }, async (page) => {
      await answerOn(page);
      assert.ok((await page.textContent("main")).includes(markup));
      assert.equal(await page.locator("img").count(), 0);
    });
  }
});

test("naive is replayed beside dancing links, with the nodes that the program counts", () =>
  withState({ sudoku: PUZZLE }, async (page) => {
    await press(page, "Replay the search");
    await answerOn(page);
    const nodesOf = (engine) => JSON.parse(quadrille(["solve", "--engine", engine, "--format", "json", PUZZLE])).nodes.toLocaleString("en-US");
    const [naive, dlx] = ["naive", "dlx"].map(nodesOf);
    assert.match(await page.textContent("#pruning"), new RegExp(`naive ${naive} nodes and dlx ${dlx} nodes: dlx needs [\\d.,]+ times fewer`));
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator(".sentence").first().textContent(), "The first empty cell is r1c3.");
    await resize(page, WIDE, "playground-replay");
    await page.fill("#text", "");
    assert.equal(await page.isVisible("#search"), false);
  }));

test("Stop ends an endless count, and the page answers meanwhile", () =>
  withState({ sudoku: ".".repeat(256) }, async (page) => {
    await page.getByText("Counting them…").waitFor({ timeout: 120_000 });
    await press(page, "Next");
    await press(page, "Stop");
    assert.equal(await answerOn(page), "Several solutions. The count was stopped.");
    assert.equal(await page.textContent("#which"), "Solution 2");
    await press(page, "Queens");
    assert.match(await answerOn(page), / 92\./);
  }));

test("a search past the memory budget is refused, and the page goes on", () =>
  withState({ packing: `board 200x200 gaps\npiece block any\n${`${"#".repeat(24)}\n`.repeat(24)}` }, async (page) => {
    assert.match(await answerOn(page), /^No answer/);
    assert.match(await page.textContent("#fault"), /more than the memory budget/);
    await press(page, "Queens");
    assert.match(await answerOn(page), / 92\./);
  }));

test("a problem that is too large for a replay says so", () =>
  withState({ packing: LARGE, step: 0 }, async (page) => {
    await page.getByText("too large to replay here").waitFor({ timeout: 120_000 });
  }));

test("it can be used on a phone, and by the keyboard alone", () =>
  withState({}, async (page) => {
    await resize(page, NARROW, "playground");
    const tabTo = async (name) => {
      const isThere = () => page.locator(":focus").evaluateAll(([element], wanted) => (element?.ariaLabel ?? element?.textContent) === wanted, name);
      for (let presses = 0; !(await isThere()); presses++) {
        assert.ok(presses < 15, `${name} is out of reach`);
        await page.keyboard.press("Tab");
      }
    };
    const use = async (name) => {
      await tabTo(name);
      await page.keyboard.press("Enter");
      return answerOn(page);
    };
    await use("4×4");
    await tabTo("Row 1, column 1");
    await page.keyboard.press("Delete");
    assert.match(await answerOn(page), /^Several/);
    await use("Copy a link");
    await use("Next");
    await page.getByText("Solution 2").waitFor();
    for (let presses = 0; presses < 4; presses++) await page.keyboard.press("Shift+Tab");
    await use("Replay the search");
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#position"), "the end");
    await resize(page, NARROW, "playground-replay");
    const top = (await page.locator("#search").boundingBox()).y + (await page.evaluate("scrollY"));
    await assertInView(page.locator(".panel .board"), { height: top + NARROW.height });
  }));

const EMPTY_4 = "....\n".repeat(4);
const cellOn = (page, row, column) => page.getByLabel(`Row ${row}, column ${column}`, { exact: true });
const chooseKind = (page, name) => page.getByRole("radio", { name }).check();

for (const size of [WIDE, NARROW]) {
  const tried = (name, fields, inspect) =>
    test(`at a width of ${size.width}, ${name}`, () =>
      withState(fields, async (page) => {
        await page.setViewportSize(size);
        await answerOn(page);
        await inspect(page);
      }));

  tried("Backspace erases what was just typed, and else the cell in hand", { sudoku: "..34\n...1\n....\n...." }, async (page) => {
    const after = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return (await page.inputValue("#text")).slice(0, 9);
    };
    await cellOn(page, 1, 1).click();
    assert.equal(await after("1", "2", "Backspace"), "1.34\n...1");
    assert.equal(await after("Backspace"), "..34\n...1");
    assert.equal(await after("1", "2", "ArrowRight", "Backspace"), "123.\n...1");
    await cellOn(page, 2, 3).click();
    await after("2");
    await answerOn(page);
    // As the keyboard of a phone says it.
    await cellOn(page, 2, 4).evaluate((field) => field.dispatchEvent(new globalThis.InputEvent("beforeinput", { inputType: "deleteContentBackward" })));
    assert.equal(await after(), "123.\n...1");
    await after("2");
    await cellOn(page, 2, 4).click();
    assert.equal(await after("Backspace"), "123.\n..2.");
  });

  tried("no text is lost by a reload, or by an example of another kind", {}, async (page) => {
    const texts = { Packing: "board 2x2\npieces dominoes any", "Exact cover": "p q\np\nq", Sudoku: `2${EMPTY_4.slice(1)}` };
    for (const [kind, text] of Object.entries(texts)) {
      await chooseKind(page, kind);
      await page.fill("#text", text);
    }
    await page.reload();
    assert.equal(await page.inputValue("#text"), texts.Sudoku);
    for (const [kind, text] of Object.entries(texts)) {
      await chooseKind(page, kind);
      assert.equal(await page.inputValue("#text"), text);
    }
    await press(page, "Queens");
    for (let steps = 0; steps < 2; steps++) await page.goBack();
    await page.waitForFunction(([field, text]) => field.value === text, [await page.$("#text"), texts["Exact cover"]]);
  });

  tried("a search that stops at a second solution is not called whole", { sudoku: EMPTY_4, step: 0 }, async (page) => {
    assert.match(await page.textContent("#pruning"), /^The search up to a second solution/);
  });

  tried("a doubt about the text is settled on the page", { sudoku: `A${".".repeat(255)}` }, async (page) => {
    assert.match(await page.textContent("#fault"), /say which with “Symbols”/);
    await resize(page, size, "playground-choices");
    await press(page, "Symbols: 0123456789ABCDEF");
    await page.getByText("Counting them…").waitFor({ timeout: 120_000 });
    await press(page, "Stop");
    assert.equal([...new Set(await solutionOn(page))].sort().join(""), "0123456789ABCDEF");
    await press(page, "Copy a link");
    await withAddress(await page.inputValue("#link"), async (other) => assert.equal(await other.getByLabel("Symbols").inputValue(), "0123456789ABCDEF"));

    await page.fill("#text", ".".repeat(25));
    await answerOn(page);
    await press(page, "Rules: latin");
    assert.match(await answerOn(page), /exactly 161,280\./);
    await page.fill("#text", `1${".".repeat(7)}1${".".repeat(27)}`);
    await answerOn(page);
    await press(page, "Box: 3x2");
    assert.match(await answerOn(page), /^Several/);
    await page.getByRole("textbox", { name: "Box" }).fill("x");
    await answerOn(page);
    assert.match(await page.textContent("#fault"), /^“Box” takes rows and columns/);

    await chooseKind(page, "Exact cover");
    await page.fill("#text", "name,a,b\nleft,1,0\nright,0,1\n");
    await page.getByLabel("Names' column").fill("name");
    assert.match(await answerOn(page), /^One/);
    assert.equal(await page.textContent("#picture"), "left\nright\n");
  });

  tried("a grid that a mistake has locked has a way out", { sudoku: PUZZLE }, async (page) => {
    assert.equal(await page.isVisible("#locked"), false);
    await page.fill("#text", PUZZLE.slice(1));
    await answerOn(page);
    await resize(page, size, "playground-locked");
    await press(page, "Go on with this grid");
    await answerOn(page);
    assert.equal(await solutionOn(page), SOLUTION);
    assert.deepEqual([await page.isVisible("#locked"), await cellOn(page, 1, 1).isEditable()], [false, true]);
    await page.goBack();
    assert.equal(await page.inputValue("#text"), PUZZLE.slice(1));
    await page.reload();
    await press(page, "Start an empty grid");
    await cellOn(page, 9, 9).fill("4");
    assert.equal((await page.inputValue("#text")).replaceAll("\n", ""), `${".".repeat(80)}4`);
  });

  tried("the verdict is in sight while one types", { sudoku: PUZZLE }, async (page) => {
    if (size === NARROW) await page.setViewportSize({ ...size, height: 400 }); // What a keyboard leaves.
    for (const field of [cellOn(page, 1, 3), cellOn(page, 9, 1), page.locator("#text"), cellOn(page, 1, 3)]) {
      await field.click();
      const [verdict, typed] = [await page.locator("#status").boundingBox(), await field.boundingBox()];
      assert.ok(verdict.y >= 0 && verdict.y + verdict.height <= page.viewportSize().height);
      assert.ok(typed.y >= verdict.y + verdict.height || typed.x + typed.width <= verdict.x);
    }
  });

  tried("the link on show follows the solution and the step", { sudoku: EMPTY_4 }, async (page) => {
    const fields = async () => Object.fromEntries(new URLSearchParams((await page.inputValue("#link")).split("#")[1]));
    await press(page, "Copy a link");
    await press(page, "Next");
    assert.deepEqual(await fields(), { version: "2", sudoku: EMPTY_4, solution: "2" });
    await press(page, "Replay the search");
    await answerOn(page);
    await page.locator("#scrubber").fill("5");
    assert.equal((await fields()).step, "5");
  });
}

test("a link of the first version still opens, and one of a later version says so", async () => {
  const stored = fs.readFileSync(path.join(__dirname, "../../stored/playground-link-1.txt"), "utf8").trim();
  await withAddress(`file://${FILE}${stored}`, async (page) => {
    assert.match(await answerOn(page), /exactly 9, rotations and reflections aside/);
    assert.equal(await page.inputValue("#text"), "// 100% & more + ü\nboard 4x4\npieces dominoes any");
    assert.equal(await page.textContent("#which"), "Solution 4");
    assert.match(await page.textContent("#position"), /^step 3 of/);
    assert.equal(await page.isVisible("#later"), false);
  });
  await withState({ version: 99, sudoku: PUZZLE }, (page) => page.getByText("made by a later release").waitFor());
});

test("a pasted link is solved and drawn with its rules", () =>
  withState({}, async (page) => {
    await page.fill("#text", fs.readFileSync(path.join(__dirname, "../../fuzz/seeds/variants/link"), "utf8"));
    assert.match(await answerOn(page), /exactly 48\./);
    assert.deepEqual(await page.locator(".cage-sum").allTextContents(), ["3", "3"]);
    await press(page, "Killer");
    assert.equal(await answerOn(page), "One solution. There is no other.");
    assert.equal(`${await solutionOn(page)}\tunique\n`, quadrille(["solve", "data/killer.json"]));
    await press(page, "Replay the search");
    await page.waitForSelector("#replay .cage");
    await resize(page, WIDE, "playground-killer");
  }));

test("a samurai is named, and then solved and edited", () =>
  withState({ sudoku: fs.readFileSync(path.join(__dirname, "../../../data/samurai.rows"), "utf8") }, async (page) => {
    await answerOn(page);
    await press(page, "Grids: samurai");
    assert.equal(await answerOn(page), "One solution. There is no other.");
    await page.getByLabel("Row 21, column 21").fill("3");
    assert.equal(await answerOn(page), "No solution. ");
    await resize(page, WIDE, "playground-samurai");
  }));
