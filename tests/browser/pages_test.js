// Both pages in headless Chromium, offline. Needs quadrille and chromium on the PATH.
// With SCREENSHOTS set to a folder, it also saves each page there: wide and narrow, light and dark.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test, before, after } = require("node:test");
const { chromium } = require("playwright-core");

const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const data = path.join(__dirname, "../../data");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pages-"));
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/** Makes a page with these arguments and lets `inspect` use it. It must raise no error and fetch nothing. */
async function withPage(args, inspect) {
  const file = path.join(folder, "page.html");
  execFileSync("quadrille", [...args, "--html", file], { cwd: folder, stdio: "pipe" });
  const page = await browser.newPage({ offline: true });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() === `file://${file}` || faults.push(request.url()));
  await page.goto(`file://${file}`);
  await inspect(page);
  assert.deepEqual(faults, []);
  await page.close();
}

async function checkLayouts(page, name) {
  for (const width of [1200, 380]) {
    for (const colorScheme of ["light", "dark"]) {
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
      const saveIn = process.env.SCREENSHOTS;
      if (saveIn) await page.screenshot({ path: path.join(saveIn, `${name}-${width}-${colorScheme}.png`), fullPage: true });
    }
  }
}

const gridOf = async (card) => (await card.locator(".cell text").allTextContents()).map((text) => text || ".").join("");

test("the comparison has its table and four plots", () =>
  withPage(["compare", "--sample", "150", path.join(data, "beyond.txt")], async (page) => {
    assert.equal(await page.locator("table").first().locator("tr").count(), 8);
    assert.equal(await page.locator("figure").count(), 4);
    assert.equal(await page.locator("figure", { hasText: "against" }).locator("circle").count(), 150);
    await checkLayouts(page, "compare");
  }));

test("names that hold markup stay text", () => {
  const name = `<img src=x onerror=console.log(1)><!--<script>"'&amp;`;
  fs.writeFileSync(path.join(folder, name), PUZZLE);
  return withPage(["compare", "--engines", "dlx", "--external", `</script><b>=echo ${SOLUTION}`, name], async (page) => {
    assert.equal(await page.textContent("h2"), `${name}: 1 puzzle`);
    assert.match(await page.textContent("table"), /<\/script><b> \(whole process\)/);
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

test("two engines replay side by side, forwards and back", () =>
  withPage(["trace", "--engines", "naive,dlx", "--first", PUZZLE], async (page) => {
    const [naive, dlx] = await page.locator(".card").all();
    assert.equal(await dlx.locator(".column").count(), 324);
    assert.equal(await dlx.locator(".column.covered").count(), 30 * 4);
    assert.equal(await naive.locator(".given").count(), 30);

    await page.keyboard.press("End");
    for (const card of [naive, dlx]) assert.equal(await gridOf(card), SOLUTION);
    assert.equal(await naive.locator(".nodes").textContent(), "4,208");
    await page.click("#start");
    assert.equal(await gridOf(naive), PUZZLE);

    await page.locator("#scrubber").fill("17");
    await page.keyboard.press("ArrowRight");
    await page.click("#back");
    assert.match(await page.textContent("#position"), /^17 of/);
    assert.match(await naive.locator(".sentence").textContent(), /cannot go in r1c\d: (row|column|box) \d has it at/);
    assert.match(await naive.locator(".code .current").textContent(), /skip it/);
    assert.equal(await naive.locator(".active.refused").count(), 1);
    assert.match(await dlx.locator(".sentence").textContent(), /open columns.* just 1 option/);
    assert.equal(await dlx.locator(".chosen").textContent(), "1");
    await checkLayouts(page, "trace");

    await page.selectOption("#speed", "200");
    await page.keyboard.press("Space");
    await page.waitForFunction("document.getElementById('scrubber').valueAsNumber > 40");
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("a large grid replays too, and the page says where it is cut", () =>
  withPage(["trace", "--engines", "propagate,dlx", "--rules", "diagonal", "--max-events", "250", ".".repeat(256)], async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.locator(".cell").count(), 2 * 256);
    assert.match(await page.textContent(".failure"), /Cut at 250 events/);
    await checkLayouts(page, "large");
  }));
