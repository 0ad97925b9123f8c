// The comparison page.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { PUZZLE, SOLUTION, WIDE, PHONE, quadrille, fileOf, withPage, resize, printedSheets, assertLabelsInside } = require("./pages");

const COMPARE = ["compare", "--min-time", "0.001", "--format", "json"];
const plot = (page, title) => page.locator("figure", { has: page.getByRole("heading", { name: title, exact: true }) });
const rowsOf = (table) => table.locator("tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("a report", (t) =>
  withPage([...COMPARE, "--sample", "60", "--shuffle", "--max-nodes", "30000", "data/hard.txt", "data/beyond.txt"], async (page, output) => {
    const results = JSON.parse(output).results.filter(({ corpus }) => corpus === "data/hard.txt");
    const [naive, dlx] = ["naive", "dlx"].map((name) => results.find(({ engine }) => engine === name));
    const table = page.locator("table").first();

    await t.test("opens with its finding, and explains itself", async () => {
      const fastest = results.reduce((a, b) => (b.us_per_puzzle < a.us_per_puzzle ? b : a)).engine;
      const finding = await page.textContent("#findings p");
      assert.match(finding, new RegExp(`${fastest} was fastest`));
      const [, times] = /Dancing links \(dlx\) searched at least ([\d.]+) times fewer nodes than naive/.exec(finding);
      assert.equal(times, (naive.nodes / dlx.nodes).toPrecision(3));
      assert.deepEqual(await page.locator("#engines dt").allTextContents(), results.map(({ engine }) => engine));
      assert.match(await page.textContent("#command"), /^quadrille compare .* --shuffle .* data\/beyond.txt --html page.html$/);
    });

    await t.test("marks the bounds of naive, and of no other", async () => {
      const depths = plot(page, "Nodes by depth").first();
      assert.equal(await depths.locator(".curve.bound").count(), 1);
      assert.equal(await depths.locator(".curve:not(.bound)").count(), 3);
      assert.equal(await plot(page, "naive against dlx").first().locator("circle").count(), 60);
      assert.equal(await plot(page, "naive against dlx").first().locator("circle.hollow").count(), naive.gave_up);
      assert.equal(await plot(page, "Nodes for each puzzle").first().locator("rect.hollow").count(), 1);
      assert.match(await depths.textContent(), /Left out, with no record of depth: textbook/);
    });

    await t.test("gives each engine one colour and one marker of its own", async () => {
      const looks = await page.locator("th .mark, dt .mark").evaluateAll((marks) =>
        marks.map((mark) => [mark.closest("th, dt").textContent, mark.getAttribute("class"), mark.getAttribute("d")]));
      for (const part of [(look) => look.join(), (look) => look[1], (look) => look[2]]) assert.equal(new Set(looks.map(part)).size, results.length);
    });

    await t.test("copies the worst puzzle as it was run", async () => {
      await page.getByRole("button", { name: /worst puzzle of .*dlx/ }).first().click();
      const copied = await page.evaluate("navigator.clipboard.readText()");
      assert.equal(JSON.parse(quadrille([...COMPARE, "--engines", "dlx", copied])).results[0].nodes, dlx.nodes_worst);
      await page.getByText("Copied").waitFor({ state: "detached" });
      assert.match(await page.textContent("main"), new RegExp(`naive \\(perhaps; it gave up on ${naive.gave_up} puzzles\\)`));
    });

    await t.test("saves a plot that stands alone, even from a dark page", async () => {
      await page.emulateMedia({ colorScheme: "dark" });
      const [download] = await Promise.all([page.waitForEvent("download"), plot(page, "Nodes by depth").first().getByRole("button").click()]);
      await page.emulateMedia({ colorScheme: "light" });
      assert.equal(download.suggestedFilename(), "data-hard-txt-nodes-by-depth.svg");
      const saved = fs.readFileSync(await download.path(), "utf8");
      if (process.env.SCREENSHOTS) fs.writeFileSync(`${process.env.SCREENSHOTS}/saved.svg`, saved);
      const alone = await page.context().browser().newPage();
      await alone.goto(`data:image/svg+xml,${encodeURIComponent(saved)}`);
      const texts = await alone.locator("text").allTextContents();
      for (const words of ["Nodes by depth", "naive (at least)", "dlx"]) assert.ok(texts.includes(words), words);
      const styles = (selector, name) => alone.locator(selector).evaluateAll((all, key) => all.map((one) => globalThis.getComputedStyle(one)[key]), name);
      assert.equal(new Set(await styles("polyline", "stroke")).size, 4);
      assert.deepEqual(await styles("rect", "fill"), ["rgb(255, 255, 255)"]);
      const beyond = await alone.locator("text").evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().right > 640).length);
      assert.equal(beyond, 0);
      await alone.close();
    });

    await t.test("keeps the names in view and the labels legible on a phone", async () => {
      await resize(page, PHONE, "compare");
      const pruning = await table.getByText("pruning").boundingBox();
      assert.ok(pruning.x + pruning.width <= PHONE.width);
      const scrolled = await page.locator(".scrolls").first().evaluate((box) => ((box.scrollLeft = 1000), box.scrollLeft));
      assert.ok(scrolled > 100);
      for (const cell of [table.locator("tbody th").first(), table.locator("td").last()]) {
        const { x, width } = await cell.boundingBox();
        assert.ok(x >= 0 && x + width <= PHONE.width);
      }
      const heights = await page.locator(".chart .tick").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().height));
      assert.ok(heights.length > 0 && Math.min(...heights) >= 12);
      await assertLabelsInside(page);
      await resize(page, WIDE, "compare");
      await assertLabelsInside(page);
    });

    await t.test("prints every column, and each plot with its caption", async () => {
      const sheets = await printedSheets(page, "compare");
      const lines = sheets.join("").split("\n").map((line) => line.trim().split(/\s+/).join(" "));
      for (const row of await rowsOf(table)) assert.ok(lines.includes(row.join(" ")), row.join(" "));
      const plots = [["Time for a puzzle", "time (log"], ["Nodes for each puzzle", "nodes (log"], ["Nodes by depth", "cells filled by"]];
      for (const [caption, axis] of plots) {
        const on = (words) => sheets.map((sheet) => sheet.split(words).length - 1);
        assert.deepEqual(on(caption), on(axis));
        assert.equal(on(caption).reduce((a, b) => a + b), 2);
      }
    });
  }));

test("a report says what it left out", () => {
  const corpus = fileOf("mixed.txt", `${PUZZLE}\n${PUZZLE.slice(2)}\n${".".repeat(16)}\n`);
  return withPage([...COMPARE, "--engines", "dlx,slice", "--max-nodes", "3", "--external", "mute=true", corpus], async (page) => {
    const remarks = await page.innerText("#remarks");
    assert.match(remarks, /engine 'slice' takes only classic/);
    assert.match(remarks, /Rejected: mixed.txt:2/);
    assert.equal((await rowsOf(page.locator("table").first()))[1][6], "≥0%");
    assert.match(await page.textContent("#findings"), /None finished/);
  }, 2);
});

test("a problem is compared with its baseline, or the page says what to add", async () => {
  await withPage([...COMPARE, "data/queens-8.dlx"], async (page) => {
    const pruning = Object.fromEntries(await rowsOf(page.locator("table").first()));
    assert.deepEqual([pruning["dlx+first"], parseFloat(pruning.dlx) > 1], ["1x", true]);
  });
  await withPage([...COMPARE, "--engines", "dlx", "--timeout", "0.02", "data/pentominoes.pack"], async (page) => {
    assert.match(await page.textContent("main"), /timed only once.*add its baseline dlx\+first to --engines/);
    assert.match(await plot(page, "Time").textContent(), /≥[\d.]+ ms/);
  });
});

test("plots hold every puzzle of a large corpus", () => {
  const corpus = fileOf("large.txt", `${SOLUTION.replace("5", ".")}\n`.repeat(2501).concat(PUZZLE, "\n", SOLUTION));
  return withPage([...COMPARE, "--engines", "naive,dlx", "--sample", "0", corpus], async (page) => {
    assert.equal(await plot(page, "Nodes for each puzzle").locator("rect").count(), 4);
    assert.equal(await plot(page, "naive against dlx").locator("circle").count(), 2);
    assert.match(await plot(page, "naive against dlx").textContent(), /one point for those that fall on one spot/);
  });
});

test("names that hold markup stay text", () => {
  const name = fileOf(`<img src=x onerror=console.log(1)><!--<script>"'&amp;`, PUZZLE);
  return withPage([...COMPARE, "--engines", "dlx", "--external", `</script><b>=echo ${SOLUTION}`, name], async (page) => {
    assert.equal(await page.textContent("main h2"), `${name}: 1 puzzle`);
    assert.match(await page.textContent("table"), /<\/script><b> \(whole process\)/);
    assert.equal(await page.locator("img, b").count(), 0);
  });
});
