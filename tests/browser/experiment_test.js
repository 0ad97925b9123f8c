// The comparison page, on a folder of problems.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { WIDE, PHONE, fileOf, withPage, resize, assertLabelsInside } = require("./pages");

/** The ways to pair off so many points. */
function pairings(points) {
  const names = Array.from({ length: points }, (_, i) => `p${i}`);
  return [names.join(" "), ...names.flatMap((name, i) => names.slice(0, i).map((other) => `${other} ${name}`))].join("\n");
}

for (const points of [4, 6, 10, 40]) fileOf(`study/pairs-${points}.dlx`, pairings(points));
fileOf("study/<img src=x>.dlx", "2|a\na\na\na\n");
const LIAR = "WWW-a-liar-with-a-name-that-is-far-too-wide-for-the-screen-of-a-phone";
const plot = (page, title) => page.locator("figure", { has: page.getByRole("heading", { name: title, exact: true }) });
const rowsOf = (table) => table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("an experiment", (t) =>
  withPage(["compare", "--engines", "dlx,textbook", "--external", `${LIAR}=echo 3`, "--timeout", "0.3", "--min-time", "0.001", "--format", "json", "study"], async (page, output) => {
    const { results, summary } = JSON.parse(output);
    const timesOf = (name) => results.filter(({ engine, outcome }) => engine === name && outcome === "solved").map((row) => row.us_per_puzzle);
    const duel = plot(page, "One against another");

    await t.test("opens with the finding, and its tables are the rows'", async () => {
      assert.match(await page.innerText("#findings"), new RegExp(`^dlx solved 4 of 5 problems.* Next came textbook, with 3\\. ${LIAR} was wrong on 3\\.$`));
      const [standings, grid] = await Promise.all((await page.locator("#experiment table").all()).map(rowsOf));
      assert.deepEqual(standings.map((row) => row.slice(0, 4)), summary.map((row) => [row.engine, row.solved, row.wrong, row.best_on].map(String)));
      assert.deepEqual(grid.find(([name]) => name === "pairs-40"), ["pairs-40", "gave up", "gave up", "wrong"]);
      assert.deepEqual([grid[0][0], grid[0][2]], ["<img src=x>", "refused"]);
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await page.locator("td.best").count(), 4);
    });

    await t.test("has a cactus plot of the times of what was solved", async () => {
      const curves = await plot(page, "Problems solved").locator("polyline").evaluateAll((all) => all.map((line) => [...line.points].map(({ y }) => y)));
      assert.deepEqual(curves.map((curve) => curve.length), summary.map(({ solved }) => solved));
      const logs = summary.flatMap(({ engine }) => timesOf(engine).sort((a, b) => a - b)).map(Math.log);
      const heights = curves.flat();
      const slope = (heights[3] - heights[0]) / (logs[3] - logs[0]);
      heights.forEach((y, i) => assert.ok(slope < 0 && Math.abs(heights[0] + slope * (logs[i] - logs[0]) - y) < 0.1));
    });

    await t.test("names each point, and sets any two against each other by keyboard", async () => {
      assert.deepEqual((await duel.locator(".name").allTextContents()).sort(), ["<img src=x>", "pairs-10", "pairs-4", "pairs-40", "pairs-6"]);
      await duel.getByLabel("Across").focus();
      for (const key of ["Tab", "ArrowDown", "Tab", "End"]) await page.keyboard.press(key);
      assert.match(await duel.locator(".reading").textContent(), new RegExp(`^pairs-6: dlx [\\d.]+ .s, ${LIAR} wrong$`));
      await duel.locator(".point", { hasText: "pairs-40" }).click();
      assert.match(await duel.locator(".reading").textContent(), /^pairs-40: dlx gave up/);
    });

    await t.test("opens a problem by keyboard, and clips no label in a window or on a phone", async () => {
      await page.locator(".folded summary").nth(2).press("Enter");
      await page.getByRole("heading", { name: "study/pairs-4.dlx: an exact-cover problem" }).waitFor();
      for (const size of [PHONE, WIDE]) {
        await resize(page, size, "experiment");
        await assertLabelsInside(page);
      }
    });
  }, 2));
