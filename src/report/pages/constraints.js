// Cages, lines, dots and outside clues, as setters draw them and in words. Lengths are in squares.
/* global svg, SQUARE */
/* exported constraintMarksOf, marginOf, constraintsInWords */

/**
 * As in quadrille/constraint.hpp, with the kind by its name.
 * @typedef {{kind: string, cells: number[], value: number, values: number[]}} Constraint
 * @typedef {[x: number, y: number]} Point
 * @typedef {Constraint & {points: Point[]}} Located The points are the middles of its cells.
 * @typedef {{words: string, draw?: (own: Located, grid: GridShape) => Element[]}} Look In the words, # is its number.
 */

/** @type {(from: Point, step: Point, times?: number) => Point} */
const moved = ([x, y], [dx, dy], times = 1) => [x + dx * times, y + dy * times];
/** @type {(from: Point, to: Point) => Point} */
const stepBetween = (from, to) => moved(to, from, -1);
/** @type {(points: Point[]) => Point} */
const middleOfPoints = (points) => points.reduce((sum, point) => moved(sum, point, 1 / points.length), [0, 0]);
/** @type {(points: Point[]) => string} */
const pathThrough = (points) => `M${points.map(([x, y]) => `${x * SQUARE} ${y * SQUARE}`).join("L")}`;

/** @type {(classes: string, points: Point[]) => Element} A single point makes a dot as wide as the line. */
const lineMark = (classes, points) => svg("path", { class: classes, d: pathThrough([points[0], ...points]) });
/** @type {(classes: string, at: Point, radius: number) => Element} */
const circleMark = (classes, [x, y], radius) => svg("circle", { class: classes, cx: x * SQUARE, cy: y * SQUARE, r: radius * SQUARE });
/** @type {(classes: string, at: Point, half: number) => Element} */
const squareMark = (classes, [x, y], half) =>
  svg("rect", { class: classes, x: (x - half) * SQUARE, y: (y - half) * SQUARE, width: 2 * half * SQUARE, height: 2 * half * SQUARE });
/** @type {(classes: string, at: Point, text: string | number) => Element} */
const textMark = (classes, [x, y], text) => svg("text", { class: classes, x: x * SQUARE, y: y * SQUARE }, [String(text)]);
/** @type {(at: Point, text: string) => Element} In a cell's corner, for what colour alone would not tell on paper. */
const tagMark = (at, text) => textMark("tag", moved(at, [0.28, 0.33]), text);

/** @param {Point} tip @param {Point} step The way that it points. @param {number} length */
function arrowhead(tip, step, length) {
  const [dx, dy] = step.map((part) => (part * length) / (Math.hypot(...step) || 1));
  return lineMark("thin", [moved(tip, [-dx - dy, -dy + dx]), tip, moved(tip, [-dx + dy, -dy - dx])]);
}

/** @param {Located} cage Its outline runs just inside its cells, and its sum stands in the first. */
function drawCage({ points, value }) {
  const inset = 0.09;
  const own = new Set(points.map(String));
  const has = (/** @type {Point} */ point) => own.has(String(point));
  const sides = points.flatMap((point) => /** @type {Point[]} */ ([[0, -1], [1, 0], [0, 1], [-1, 0]]).map((out) => {
    const ends = /** @type {Point[]} */ ([[out[1], out[0]], [-out[1], -out[0]]]).map((along) => {
      const next = moved(point, along);
      return moved(moved(point, out, 0.5 - inset), along, !has(next) ? 0.5 - inset : has(moved(next, out)) ? 0.5 + inset : 0.5);
    });
    return has(moved(point, out)) ? "" : pathThrough(ends);
  }));
  const first = points.reduce((a, b) => ((a[1] - b[1] || a[0] - b[0]) < 0 ? a : b));
  return [svg("path", { class: "cage", d: sides.join("") }), ...(value ? [textMark("cage-sum", moved(first, [-0.28, -0.32]), value)] : [])];
}

/** @param {Located} arrow */
function drawArrow({ points, value }) {
  const [bulb, shaft] = [points.slice(0, value), points.slice(value)];
  const distance = (/** @type {Point} */ point) => Math.hypot(...stepBetween(point, shaft[0])) || 1;
  const root = bulb.reduce((a, b) => (distance(a) <= distance(b) ? a : b));
  const line = [moved(root, stepBetween(root, shaft[0]), 0.4 / distance(root)), ...shaft];
  const step = stepBetween(line[line.length - 2], line[line.length - 1]);
  const tip = moved(line[line.length - 1], step, -0.28 / (Math.hypot(...step) || 1)); // Clear of the cell's value.
  const ring = bulb.length > 1 ? lineMark("bulb pill", bulb) : circleMark("thin", root, 0.4);
  return [ring, lineMark("thin", [...line.slice(0, -1), tip]), arrowhead(tip, step, 0.13)];
}

/** @type {(classes: string, tag: string) => Look["draw"]} */
const taggedLine = (classes, tag) => ({ points, value }) => [lineMark(`line ${classes}`, points), tagMark(points[0], tag.replace("#", String(value)))];
/** @type {(classes: string, usual: number) => Look["draw"]} It bears its number unless that is the usual one. */
const dot = (classes, usual) => ({ points, value }) =>
  [circleMark(classes, middleOfPoints(points), 0.13), textMark(`on-${classes}`, middleOfPoints(points), value === usual ? "" : value)];
/** @type {(way: 1 | -1) => Look["draw"]} Signs point from the cell to its neighbours, or back. */
const extreme = (way) => ({ points: [own, ...others] }) => [squareMark("shade", own, 0.5), ...others.map((other) =>
  arrowhead(moved(own, stepBetween(own, other), 0.4 + 0.04 * way), moved([0, 0], stepBetween(own, other), way), 0.08))];
/** @type {(classes: string) => Look["draw"]} */
const thermometer = (classes) => ({ points }) => [svg("g", { class: classes }, [lineMark("stem", points), lineMark("bulb", [points[0]])])];

/** @param {Located} clue The way into the grid. A diagonal of one cell cuts its corner. @returns {Point} */
function inwardOf({ points: [first, second] }) {
  return second ? stepBetween(first, second) : [first[0] < 1 ? 1 : -1, first[1] < 1 ? -1 : 1];
}

/** @type {Record<string, (at: Point, step: Point) => Element[]>} What stands round the number of each outside clue. */
const OUTSIDE_FRAMES = {
  "little killer": (at, step) => [lineMark("thin", [moved(at, step, 0.27), moved(at, step, 0.44)]), arrowhead(moved(at, step, 0.44), step, 0.07)],
  sandwich: () => [],
  "X-sum": (at) => [circleMark("thin", at, 0.36)],
  "skyscraper clue": (at) => [squareMark("thin", at, 0.32)],
};

/** @type {Record<string, Look>} */
const LOOKS = {
  cage: { words: "The values in a dashed cage differ, and add up to its number if it has one.", draw: drawCage },
  "extra region": {
    words: "The values in a shaded region differ.",
    draw: (own) => [...own.points.map((point) => squareMark("shade", point, 0.5)), svg("g", { class: "region" }, drawCage({ ...own, value: 0 }))],
  },
  diagonal: { words: "The values on the marked diagonal differ.", draw: ({ points }) => [lineMark("diagonals", points)] },
  "little killer": { words: "A number with a slanting arrow is the sum of that diagonal." },
  arrow: { words: "The values on an arrow add up to the number in its bulb.", draw: drawArrow },
  thermometer: { words: "On a grey thermometer the values rise from the bulb.", draw: thermometer("thermometer") },
  "slow thermometer": {
    words: "On a blue thermometer (S) they never fall from the bulb.",
    draw: (own, grid) => [...(thermometer("thermometer slow")?.(own, grid) ?? []), tagMark(own.points[0], "S")],
  },
  whisper: { words: "Neighbours on a green line (W#) differ by at least #.", draw: taggedLine("whisper", "W#") },
  renban: { words: "A purple line (R) holds consecutive values, in any order.", draw: taggedLine("renban", "R") },
  palindrome: { words: "A grey line (P) reads the same from either end.", draw: taggedLine("palindrome", "P") },
  "between line": {
    words: "The values on a line between two circles lie between theirs.",
    draw: ({ points }) => [lineMark("line between", points), ...[points[0], points[points.length - 1]].map((end) => circleMark("thin", end, 0.4))],
  },
  "region sum line": { words: "A blue line (Σ) has the same sum in each box that it passes.", draw: taggedLine("region-sum", "Σ") },
  "entropic line": { words: "Any three neighbours on an orange line (E) are low, middling and high.", draw: taggedLine("entropic", "E") },
  "zipper line": {
    words: "On a red line (Z), cells equally far from the middle have the same sum, which a middle cell holds.",
    draw: taggedLine("zipper", "Z"),
  },
  "difference dot": { words: "The values at a white dot differ by its number, or else by 1.", draw: dot("white", 1) },
  "ratio dot": { words: "At a black dot one value is its number times the other, or else twice.", draw: dot("black", 2) },
  "XV sum": {
    words: "The values at an X add up to 10, and those at a V to 5.",
    draw: ({ points, value }) => [textMark("letter", middleOfPoints(points), { 5: "V", 10: "X" }[value] ?? value)],
  },
  "nonconsecutive rule": { words: "Neighbours with no dot do not differ by #." },
  "negative ratio rule": { words: "Of neighbours with no dot, neither is # times the other." },
  "negative XV rule": { words: "Neighbours with no letter do not add up to #." },
  "odd cell": { words: "A grey circle holds an odd value.", draw: ({ points }) => [circleMark("shade", points[0], 0.4)] },
  "even cell": { words: "A grey square holds an even value.", draw: ({ points }) => [squareMark("shade", points[0], 0.36)] },
  maximum: { words: "A shaded cell is above the neighbours that it points to.", draw: extreme(1) },
  minimum: { words: "A shaded cell is below the neighbours that point into it.", draw: extreme(-1) },
  clone: {
    words: "Yellow areas with the same tag hold the same values in the same places.",
    draw: ({ points, cells }, { constraints }) => {
      const tag = `C${constraints.filter(({ kind }) => kind === "clone").findIndex((own) => own.cells === cells) + 1}`;
      return points.flatMap((point) => [squareMark("clone", point, 0.5), tagMark(point, tag)]);
    },
  },
  quadruple: {
    words: "The values in a circle at a corner are among the cells round it.",
    draw: ({ points, values }, { symbols }) => {
      const rows = [values.slice(0, 2), values.slice(2)].filter((row) => row.length > 0);
      const at = middleOfPoints(points);
      return [circleMark("white", at, 0.27), ...rows.map((row, i) =>
        textMark("on-white", moved(at, [0, 0.2], i - (rows.length - 1) / 2), row.map((value) => symbols[value - 1]).join(" ")))];
    },
  },
  sandwich: { words: "A bare number outside is the sum of the values between the lowest and the highest." },
  "X-sum": { words: "A number in a circle outside is the sum of the first X values, where X is the first." },
  "skyscraper clue": { words: "A number in a square outside counts the values that are above all before them." },
  indexer: {
    words: "If a cell tagged ↔, ↕ or ▫ is the Nth of its row, column or box and holds X, the Xth holds N.",
    draw: ({ points, value }) => {
      const isLevel = (/** @type {number} */ axis) => points.every((point) => point[axis] === points[0][axis]);
      return [squareMark("indexer", points[value - 1], 0.5), tagMark(points[value - 1], isLevel(1) ? "↔" : isLevel(0) ? "↕" : "▫")];
    },
  },
};

/** @param {GridShape} grid @returns {Located[]} */
function located({ constraints, places, columns }) {
  const pointOf = (/** @type {number} */ cell) => /** @type {Point} */ ([(places[cell] % columns) + 0.5, Math.floor(places[cell] / columns) + 0.5]);
  return constraints.map((constraint) => ({ ...constraint, points: constraint.cells.map(pointOf) }));
}

/** @param {GridShape} grid Each stands in the first free place on its line. */
function outsideCluesOf(grid) {
  const taken = new Set();
  return located(grid).filter(({ kind }) => kind in OUTSIDE_FRAMES).map((clue) => {
    const step = inwardOf(clue);
    let depth = 1;
    while (taken.has(String(moved(clue.points[0], step, -depth)))) depth++;
    const at = moved(clue.points[0], step, -depth);
    taken.add(String(at));
    return { clue, at, step, depth };
  });
}

/** @param {GridShape} grid The room that its outside clues need on each side, in squares. */
function marginOf(grid) {
  return Math.max(0, ...outsideCluesOf(grid).map(({ depth }) => depth));
}

/** @param {GridShape} grid */
function constraintMarksOf(grid) {
  const inside = located(grid).flatMap((own) => LOOKS[own.kind].draw?.(own, grid) ?? []);
  const outside = outsideCluesOf(grid).flatMap(({ clue, at, step }) => [...OUTSIDE_FRAMES[clue.kind](at, step), textMark("clue", at, clue.value)]);
  return svg("g", { class: "constraints" }, [...inside, ...outside]);
}

/** @param {GridShape} grid A sentence for each of its kinds of constraint. */
function constraintsInWords({ constraints }) {
  return [...new Set(constraints.map(({ kind, value }) => LOOKS[kind].words.replaceAll("#", String(value))))];
}
