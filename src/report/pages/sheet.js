// A page to print: Sudoku with their answers after them, or the solutions of a packing puzzle.
/* global html, byId, pageData, grouped, originOf, gridPicture, rulesInWords, trayPicture, keyOfPieces */

/**
 * A puzzle's `shape` is its place among the shapes.
 * @typedef {{shape: number, givens: number[], allowed: number[], answer: number[], verdict: string}} SheetPuzzle
 * @typedef {Origin & {total: number, shapes: GridShape[], puzzles: SheetPuzzle[]}} SudokuSheet
 *
 * A packing's solutions are a `selection`: "first", "random" or "cheapest". There are `all`, or more unless `isExact`.
 * @typedef {{selection: string, all: string, isExact: boolean, isDistinct: boolean, isRestricted: boolean}} Extent
 * @typedef {Origin & Extent & {title: string, comment: string, tray: Tray, solutions: Placement[][]}} PackingSheet
 */

/** @type {Record<string, string>} */
const VERDICT_REMARKS = { multiple: "one of several answers", none: "no answer", unknown: "no answer was found in time" };

/** @param {number} number @param {string} remark @param {Element} picture */
function numbered(number, remark, picture) {
  return html("figure", {}, [html("figcaption", {}, [html("b", {}, [`${grouped(number)} `]), remark]), picture]);
}

/** @param {string} classes @param {string} title @param {(Element | string)[]} remarks On paper, these head every page. @param {Element[]} figures */
function sheetSection(classes, title, remarks, figures) {
  const paragraphs = remarks.filter(Boolean).map((remark) => (typeof remark === "string" ? html("p", { class: "comment" }, [remark]) : remark));
  const header = html("header", {}, [html("h1", {}, [title]), ...paragraphs]);
  return html("section", { class: classes }, [header, html("div", { class: "figures" }, figures)]);
}

/** @param {number} shown @param {number} total */
function shortfall(shown, total) {
  return shown < total ? `The page holds the first ${grouped(shown)} of ${grouped(total)}.` : "";
}

/** @param {SudokuSheet} sheet */
function sudokuSections({ shapes, puzzles, total }) {
  const rulesOfShapes = shapes.map(rulesInWords);
  const rules = puzzles.map(({ shape }) => rulesOfShapes[shape]);
  const marks = puzzles.some(({ allowed }) => allowed.length > 0) ? "A cell with small marks takes one of them." : "";
  const shared = new Set(rules).size === 1 ? rules[0] : "";
  const draw = (/** @type {SheetPuzzle} */ puzzle, /** @type {number[]} */ values) => gridPicture({ ...shapes[puzzle.shape], ...puzzle }, values);
  return [
    sheetSection("puzzles", "Puzzles", [shared, marks, shortfall(puzzles.length, total)],
      puzzles.map((puzzle, i) => numbered(i + 1, shared ? "" : rules[i], draw(puzzle, puzzle.givens)))),
    sheetSection("answers", "Answers", [],
      puzzles.map((puzzle, i) => numbered(i + 1, VERDICT_REMARKS[puzzle.verdict] ?? "", draw(puzzle, puzzle.answer.length > 0 ? puzzle.answer : puzzle.givens)))),
  ];
}

/** @param {PackingSheet} sheet What is shown, and of how many. */
function extentInWords({ solutions: { length: shown }, selection, all, isExact, isDistinct }) {
  const noun = `${isDistinct ? "distinct " : ""}solution`;
  const whole = `${isExact ? "" : "at least "}${BigInt(all).toLocaleString("en-US")} ${noun}${all === "1" ? "" : "s"}`;
  if (shown === 0) return isExact && all === "0" ? "no solution" : "no solution was found in time";
  if (selection === "random") return `${grouped(shown)} drawn at random from ${whole}`;
  if (isExact && all === String(shown)) return shown === 1 ? `the only ${noun}` : `all ${whole}`;
  if (selection === "cheapest") return `${grouped(shown)} of ${whole}, with the fewest pieces found`;
  return `the first ${shown > 1 ? `${grouped(shown)} ` : ""}of ${whole}`;
}

/** @param {PackingSheet} sheet */
function packingSections(sheet) {
  const { title, comment, tray, solutions, isDistinct, isRestricted } = sheet;
  const figures = solutions.map((placements, i) => numbered(i + 1, "", trayPicture(tray, placements)));
  const counting = [
    `Solutions that are rotations or reflections of each other count ${isDistinct ? "as one" : "separately"}.`,
    isRestricted ? "Only those that --with and --without allow are counted." : "",
  ];
  const remarks = figures.length > 0 ? [comment, counting.join(" ").trim(), keyOfPieces(tray)] : [comment];
  return [sheetSection("packings", `${title}: ${extentInWords(sheet)}`, remarks, figures.length > 0 ? figures : [trayPicture(tray, [])])];
}

const sheet = /** @type {SudokuSheet | PackingSheet} */ (pageData());
byId("sheet").append(...("tray" in sheet ? packingSections(sheet) : sudokuSections(sheet)));
byId("origin").append(...originOf(sheet));
