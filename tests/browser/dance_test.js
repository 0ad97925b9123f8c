// The replay page, on exact-cover problems.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { WIDE, PHONE, quadrille, fileOf, withPage, resize, wholeTrace, assertInView } = require("./pages");

const SEVEN_ITEMS = "a b c d e f g\nc e\na d g\nb c f\na d f\nb g\nd e g\n";
const BOUNDS_AND_COLOURS = "2|p 0:2|q 1:3|r s | x\np q x:A\np r\np x:B\nq r\nq s x:A\nr s\nr x:B\ns p x\nq\n";

test("Knuth's seven items dance as in his paper", () =>
  withPage(["trace", fileOf("seven.dlx", SEVEN_ITEMS)], async (page) => {
    const steps = await wholeTrace(page);
    assert.equal(steps[0].sentence, "Take the item “a”. It has 2 options; none of the 7 open items has fewer.");
    const [covered, removed] = [["a", "d", "g"], ["a d f", "b g", "d e g"]];
    assert.deepEqual(steps[1].lists, { "Options of a": ["a d g", "a d f"], Covers: covered, Removes: removed, Chosen: ["a d g"] });
    assert.deepEqual(steps[1].live, ["c e", "b c f"]);
    assert.equal(steps[4].sentence, "The item “e” has no option left: a dead end.");
    assert.deepEqual(steps[6].lists, { "Options of a": ["a d g", "a d f"], Uncovers: covered, Restores: removed });
    await page.keyboard.press("End");
    assert.deepEqual((await page.locator("[data-label=Solution] .chip").allTextContents()), ["c e", "a d f", "b g"]);
    await page.locator("#scrubber").fill("2");
    await resize(page, PHONE, "seven");
    await resize(page, WIDE, "seven");
  }));

for (const engine of ["dlx", "dlx+random", "dlx+look"]) {
  test(`with bounds and colours, the matrix on the page is that of ${engine}`, () => {
    const args = ["trace", "--engine", engine, fileOf("bounds.dlx", BOUNDS_AND_COLOURS)];
    const events = quadrille(args).trim().split("\n").map(JSON.parse);
    const solutions = quadrille(["cover", "--all", "bounds.dlx"]).trim().split("\n\n").map((text) => text.split("\n").sort().join());
    return withPage(args, async (page) => {
      const steps = await wholeTrace(page);
      const lower = { p: 2, q: 0, r: 1, s: 1 };
      steps.forEach(({ live, lists }, i) => {
        const { event, name, branches } = events[i];
        const holding = (options = []) => options.filter((option) => option.split(" ").includes(name)).length;
        if (event === "choose") assert.equal(Math.max(holding(live) + 1 - Math.max(lower[name] - holding(lists.Chosen), 0), 0), branches, `step ${i + 1}`);
      });
      assert.ok(steps.some(({ sentence }) => sentence.includes("is closed")));
      assert.deepEqual(steps.flatMap(({ lists }) => lists.Solution?.sort().join() ?? []).sort(), solutions.sort());
    });
  });
}

test("eight queens fit a window, links and all", () =>
  withPage(["trace", "--engines", "dlx+first,dlx", "data/queens-8.dlx"], async (page) => {
    assert.match(await page.textContent("#comment"), /queens/);
    await page.locator("#scrubber").fill("4");
    await resize(page, WIDE, "queens");
    assert.equal(await page.locator(".links circle").count(), 2 * 64 * 4);
    await assertInView(page.locator(".matrix, .sentence"), WIDE);
    const heights = await page.locator(".links .row text").evaluateAll((all) => all.map((label) => label.getBoundingClientRect().height));
    assert.ok(Math.min(...heights) >= 11);
    assert.equal(await page.locator(".lists.clipped").count(), 2);
    await page.keyboard.press("End");
    assert.match(await page.innerText("#closing"), /fewer than dlx\+first\. There are 92 solutions/);
    assert.match(await page.textContent("#origin"), /with quadrille trace --engines dlx\+first,dlx data\/queens-8.dlx/);
    await resize(page, PHONE, "queens");
    await page.keyboard.press("Home");
    await page.click("#solution");
    const { y } = await page.locator(".phase", { hasText: "Solved" }).boundingBox();
    assert.ok(y > 0 && y < PHONE.height);
  }));

test("a problem too large to draw is drawn in part, and its names stay text", () => {
  const names = Array.from({ length: 80 }, (_, i) => `<img>${i}</script>`);
  return withPage(["trace", fileOf("long.dlx", [names.join(" "), ...names].join("\n"))], async (page) => {
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent(".column.active text"), names[0]);
    assert.equal(await page.locator(".links .row, img").count(), 1);
    await resize(page, WIDE, "listed");
  });
});
