// Opens the program's pages in headless Chromium, offline. Needs quadrille, chromium and pdftotext on the PATH.
// With SCREENSHOTS set to a folder, the layout checks also save each page there: wide and narrow, light and dark.
// With IN_FIREFOX set it uses firefox-esr, which can neither print nor go offline for a test. Playwright is pinned to a
// release that asks nothing of Firefox that its ESR lacks.

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { before, after } = require("node:test");
const { chromium, firefox } = require("playwright-core");

const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const WIDE = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 667 };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pages-"));
fs.symlinkSync(path.join(__dirname, "../../data"), path.join(folder, "data"));
const IN_FIREFOX = Boolean(process.env.IN_FIREFOX);
let browser;

before(async () => {
  const executablePath = execFileSync("which", [IN_FIREFOX ? "firefox-esr" : "chromium"], { encoding: "utf8" }).trim();
  browser = await (IN_FIREFOX ? firefox.launch({ executablePath, channel: "moz-firefox" }) : chromium.launch({ executablePath }));
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/** Runs the program in the tests' folder, and returns its standard output. */
function quadrille(args, status = 0) {
  const run = spawnSync("quadrille", args, { cwd: folder, encoding: "utf8" });
  assert.equal(run.status, status, run.stderr);
  return run.stdout;
}

/** Writes a file in the tests' folder, and returns its name. */
function fileOf(name, text) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
  return name;
}

/** Opens a page and lets `inspect` use it. It must raise no error and fetch nothing. */
async function withAddress(url, inspect) {
  const page = await browser.newPage({ viewport: WIDE, ...(IN_FIREFOX ? {} : { offline: true, permissions: ["clipboard-read", "clipboard-write"] }) });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => [url.split("#")[0], "blob:", "data:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
  try {
    await page.goto(url);
    assert.deepEqual(faults, []);
    await inspect(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** The same for the page that the program makes with these arguments. `inspect` also gets its output. */
function withPage(args, inspect, status = 0) {
  const output = quadrille([...args, "--html", "page.html"], status);
  return withAddress(`file://${folder}/page.html`, (page) => inspect(page, output));
}

/** Sets the window's size, and checks that the page does not scroll sideways in it. */
async function resize(page, size, name) {
  await page.setViewportSize(size);
  await page.evaluate("new Promise(requestAnimationFrame)");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"), 0);
  for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}-${size.width}-${colorScheme}.png`), fullPage: true });
  }
}

/** The text of each sheet, when the page is printed on A4. */
async function printedSheets(page, name) {
  const file = path.join(process.env.SCREENSHOTS ?? folder, `${name}.pdf`);
  await page.pdf({ path: file, format: "A4" });
  return execFileSync("pdftotext", ["-layout", file, "-"], { encoding: "utf8" }).split("\f");
}

async function assertInView(parts, { height }) {
  const boxes = await parts.evaluateAll((all) => all.map((part) => part.getBoundingClientRect().bottom + globalThis.scrollY));
  assert.ok(boxes.length > 1 && Math.max(...boxes) <= height, `${boxes} within ${height}`);
}

/** Every word of every plot lies within its picture. */
async function assertLabelsInside(page) {
  const labels = await page.locator(".chart text").evaluateAll((all) => all.map((text) => {
    const [own, chart] = [text, text.closest("svg")].map((part) => part.getBoundingClientRect());
    return { words: text.textContent, overhang: Math.max(chart.left - own.left, own.right - chart.right, chart.top - own.top, own.bottom - chart.bottom) };
  }));
  assert.ok(labels.length > 0);
  assert.deepEqual(labels.filter(({ overhang }) => overhang > 0.5), []);
}

/** Steps through a replay of one engine, and returns what the page shows at each step. */
function wholeTrace(page) {
  return page.locator(".panel").evaluate((panel) => {
    const scrubber = panel.ownerDocument.getElementById("scrubber");
    const texts = (selector) => [...panel.querySelectorAll(selector)].map((element) => element.textContent);
    return Array.from({ length: scrubber.max - 1 }, (_, i) => {
      scrubber.value = i + 1;
      scrubber.dispatchEvent(new Event("input"));
      const lists = [...panel.querySelectorAll(".words [data-label]")].map((list) => [list.dataset.label, [...list.querySelectorAll(".chip")].map((chip) => chip.textContent)]);
      return {
        sentence: texts(".sentence")[0],
        board: texts(".cell:not(.refused) text, .refused rect").map((text) => text || ".").join(""),
        lists: Object.fromEntries(lists),
        struck: texts(".links .row.removed text"),
        live: texts(".links .row:not(.gone, .taken) text"),
      };
    });
  });
}

module.exports = { PUZZLE, SOLUTION, WIDE, PHONE, IN_FIREFOX, quadrille, fileOf, withAddress, withPage, resize, printedSheets, assertInView, assertLabelsInside, wholeTrace };
