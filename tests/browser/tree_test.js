// The search trees of the replay page.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { WIDE, PHONE, quadrille, fileOf, withPage, resize } = require("./pages");

const FIVE_QUEENS = fileOf("five.dlx", [
  `${[..."01234"].map((i) => `r${i} c${i}`).join(" ")} | ${[..."012345678"].map((i) => `a${i} b${i}`).join(" ")}`,
  ...[0, 1, 2, 3, 4].flatMap((r) => [0, 1, 2, 3, 4].map((c) => `r${r} c${c} a${r + c} b${r - c + 4}`)),
].join("\n"));

const eventsOf = (args) => quadrille(args).trim().split("\n").map(JSON.parse);
const stepOn = async (page) => Number(await page.inputValue("#scrubber"));

/** Where each mark of a layer begins, as in ".grown .dead". */
async function pointsOf(tree, layer) {
  return [...(await tree.locator(layer).getAttribute("d")).matchAll(/M([-\d.]+),([-\d.]+)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

test("a tree grows with the events of its search", () => {
  const events = eventsOf(["trace", FIVE_QUEENS]);
  return withPage(["trace", FIVE_QUEENS], async (page) => {
    const tree = page.locator(".tree");
    for (const step of [0, 7, 40, events.length - 1]) {
      await page.locator("#scrubber").fill(String(step));
      const past = events.slice(0, step);
      const count = (kind, branches) => past.filter((one) => one.event === kind && one.branches === branches).length;
      const drawn = await Promise.all(["node", "dead", "solution"].map(async (kind) => (await pointsOf(tree, `.grown .${kind}`)).length));
      assert.deepEqual(drawn, [count("place"), count("choose", 0), count("solution")]);
      const isAtLeaf = past.at(-1)?.event === "solution" || past.at(-1)?.branches === 0;
      assert.equal((await tree.locator(".path").getAttribute("points")).split(" ").length, 1 + count("place") - count("undo") + Number(isAtLeaf));
    }
    assert.equal((await pointsOf(tree, ".whole .solution")).length, 10);
  });
});

test("a search that restarts has a tree for each run, side by side", () => {
  const args = ["trace", "--engine", "dlx+restarts", "--first", "data/heart.pack"];
  const restarts = eventsOf(args).flatMap(({ event }, i) => (event === "restart" ? i + 1 : []));
  return withPage(args, async (page) => {
    const tree = page.locator(".tree");
    const roots = await pointsOf(tree, ".whole .run");
    assert.ok(restarts.length > 0);
    assert.equal(roots.length, restarts.length + 1);
    assert.ok(roots.every(({ x, y }, i) => i === 0 || (y === roots[0].y && x > roots[i - 1].x)));
    await page.locator("#scrubber").fill(String(restarts[0]));
    assert.match(await page.textContent(".sentence"), /Start again/);
    assert.equal(await tree.locator(".path").getAttribute("points"), `${roots[1].x},${roots[1].y}`);
    assert.equal(await page.locator(".piece").count(), 0);
    await resize(page, WIDE, "restarts");
  });
});

for (const size of [WIDE, PHONE]) {
  test(`at a width of ${size.width}, trees share a scale, fold, and go to the step that is clicked`, () =>
    withPage(["trace", "--engines", "dlx+first,dlx", "data/queens-8.dlx"], async (page) => {
      await resize(page, size, "trees");
      const trees = await page.locator(".tree").all();
      const leavesOf = (engine) => eventsOf(["trace", "--engine", engine, "data/queens-8.dlx"]).filter(({ event, branches }) => event === "solution" || branches === 0).length;
      const [wide, narrow] = await Promise.all(trees.map((tree) => tree.locator(".whole").evaluate((group) => group.getBBox().width)));
      assert.ok(Math.abs(narrow / wide - leavesOf("dlx") / leavesOf("dlx+first")) < 0.01);
      assert.ok((await pointsOf(trees[0], ".whole .fold")).length > 20);

      const solutions = await pointsOf(trees[1], ".whole .solution");
      await trees[1].click({ position: solutions.at(-1) });
      assert.equal(await page.locator(".phase").last().textContent(), "Solved");
      assert.equal((await pointsOf(trees[1], ".grown .solution")).length, solutions.length);

      await page.click("#zoom");
      for (const tree of trees) {
        assert.deepEqual(await pointsOf(tree, ".whole .fold"), []);
        const [picture, cursor] = [await tree.boundingBox(), await tree.locator(".cursor").boundingBox()];
        assert.ok(cursor.x + cursor.width > picture.x && cursor.x < picture.x + picture.width);
      }
      await resize(page, size, "zoomed");
    }));

  test(`at a width of ${size.width}, the keyboard reaches every control and walks the tree`, () => {
    const events = eventsOf(["trace", "data/queens-8.dlx"]);
    const depthAt = (step) => events.slice(0, step).reduce((depth, { event }) => depth + (event === "place") - (event === "undo"), 0);
    return withPage(["trace", "data/queens-8.dlx"], async (page) => {
      await page.setViewportSize(size);
      const reached = [];
      for (let presses = 0; presses < 12; presses++) {
        await page.keyboard.press("Tab");
        reached.push(await page.evaluate("document.activeElement.id || document.activeElement.classList[0]"));
      }
      assert.deepEqual(reached, ["start", "back", "play", "forward", "solution", "end", "zoom", "speed", "scrubber", "tree", "lists", "matrix"]);
      await page.keyboard.press("ArrowRight");
      assert.equal(await stepOn(page), size === PHONE ? 0 : 1, "the arrows scroll a matrix that is wider than its box");

      await page.focus(".tree");
      const depths = [];
      for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowRight"]) {
        await page.keyboard.press(key);
        depths.push(depthAt(await stepOn(page)));
      }
      assert.deepEqual(depths, [1, 2, 2, 1, 1]);
      assert.match(await page.textContent(".sentence"), /choice 2 of 8/);
      await page.keyboard.press("z");
      assert.equal(await page.getAttribute("#zoom", "aria-pressed"), "true");
    });
  });
}
