// Pictures of grids and of packings. Both are squares, with borders drawn round the groups that they form.
/* global html, svg, restyle, constraintMarksOf, marginOf, constraintsInWords */
/* exported squares, paint, wallsOf, frameOf, gridPicture, rulesInWords, trayPicture, keyOfPieces */

/**
 * Values count from 1, with 0 for a blank. `allowed` has bit v-1 for value v. A full unit holds every value.
 * @typedef {{name: string, rule: string, full: boolean, cells: number[]}} Unit
 * `places` has each cell's number among the squares of the rectangle round them all.
 * @typedef {{size: number, symbols: string[], units: Unit[], constraints: Constraint[], rows: number, columns: number, places: number[]}} GridShape
 * @typedef {GridShape & {givens: number[], allowed: number[]}} GivenGrid
 *
 * A packing's board. Each cell of its box is 0 for none, 1 for one to cover, or 2 for one that may stay empty.
 * @typedef {{rows: number, columns: number, layers: number, cells: number[], pieces: string[]}} Tray
 * @typedef {{piece: number, cells: number[]}} Placement
 */

/** The side of a square, in SVG units. */
const SQUARE = 10;

/** @param {GridShape} grid A square for each cell, with room for a text. */
function squares({ places, columns }) {
  return places.map((place) => {
    const [x, y] = [(place % columns) * SQUARE, Math.floor(place / columns) * SQUARE];
    const text = svg("text", { x: x + SQUARE / 2, y: y + SQUARE / 2 });
    return { text, group: svg("g", {}, [svg("rect", { x, y, width: SQUARE, height: SQUARE }), text]) };
  });
}

/** @param {{group: Element, text: Element}} square @param {Record<string, unknown>} classes @param {string} text */
function paint(square, classes, text) {
  restyle(square.group, classes);
  if (square.text.textContent !== text) square.text.textContent = text;
}

/** @param {GridShape} grid The full units, by their rule. */
function unitsByRule({ units }) {
  const rules = new Set(units.filter((unit) => unit.full).map((unit) => unit.rule));
  return [...rules].map((rule) => ({ rule, units: units.filter((unit) => unit.rule === rule) }));
}

/** @param {number} cell @param {number} width The start of a path. */
function cornerOf(cell, width) {
  return `M${(cell % width) * SQUARE} ${Math.floor(cell / width) * SQUARE}`;
}

/** @param {number[]} cells @param {number} width A path round each of these squares. */
function areaOf(cells, width) {
  return cells.map((cell) => `${cornerOf(cell, width)}h${SQUARE}v${SQUARE}h-${SQUARE}z`).join("");
}

/** @param {number[][]} groups @param {number} width A path along the sides that a square shares with none of its group. */
function bordersOf(groups, width) {
  return groups.flatMap((cells) => {
    const own = new Set(cells);
    return cells.map((cell) => {
      const sides = [
        !own.has(cell - width) && `h${SQUARE}`,
        !own.has(cell + width) && `m0 ${SQUARE}h${SQUARE}`,
        !(cell % width > 0 && own.has(cell - 1)) && `v${SQUARE}`,
        !((cell + 1) % width > 0 && own.has(cell + 1)) && `m${SQUARE} 0v${SQUARE}`,
      ];
      return sides.map((side) => (side ? cornerOf(cell, width) + side : "")).join("");
    });
  }).join("");
}

/** @param {number[]} cells @param {number} width */
function isConnected(cells, width) {
  const reached = new Set([cells[0]]);
  const touch = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(a - b) === width || (Math.abs(a - b) === 1 && Math.max(a, b) % width > 0);
  for (const cell of reached) cells.filter((other) => touch(cell, other)).forEach((other) => reached.add(other));
  return reached.size === cells.length;
}

/** @param {GridShape} grid Walls cannot show which parts make one region, so the cells of such a region bear its number. */
function regionNumbersOf({ units, places, columns }) {
  const regions = units.filter(({ rule }) => rule === "regions").map(({ cells }) => cells.map((cell) => places[cell]));
  return regions.filter((region) => !isConnected(region, columns)).flatMap((region, i) => region.map((place) =>
    svg("text", { class: "region-number", x: (place % columns) * SQUARE + 2.2, y: Math.floor(place / columns) * SQUARE + 1.7 }, [`#${i + 1}`])));
}

/** @param {GridShape} grid Walls round the grid and its boxes or regions, a tint on its windows, its diagonals and its constraints. */
function wallsOf(grid) {
  const { places, columns } = grid;
  const paths = unitsByRule(grid).flatMap(({ rule, units }) => {
    const groups = units.map(({ cells }) => cells.map((cell) => places[cell]));
    const diagonalOf = (/** @type {number[]} */ [first, second]) => {
      const way = second - first - columns;
      return `${cornerOf(first, columns)}m${way < 0 ? SQUARE : 0} 0l${way * grid.size * SQUARE} ${grid.size * SQUARE}`;
    };
    if (rule === "windows") return svg("path", { class: "tint", d: areaOf(groups.flat(), columns) });
    if (rule === "diagonals") return svg("path", { class: "diagonals", d: groups.map(diagonalOf).join("") });
    return ["boxes", "regions"].includes(rule) ? svg("path", { class: `walls ${rule}`, d: bordersOf(groups, columns) }) : [];
  });
  return [...paths, ...regionNumbersOf(grid), svg("path", { class: "walls", d: bordersOf([places], columns) }), constraintMarksOf(grid)];
}

/** @param {GridShape} grid @param {number} before The room above it and to its left, beyond any outside clues. */
function frameOf(grid, before) {
  const across = grid.columns + 2 * marginOf(grid);
  const margin = marginOf(grid) * SQUARE;
  const viewBox = [-margin - before, -margin - before, ...[grid.columns, grid.rows].map((lines) => lines * SQUARE + 2 * margin + before + 1)].join(" ");
  return { class: `board${across > 9 ? " large" : ""}${across > 16 ? " huge" : ""}`, viewBox, role: "img", "aria-label": "The grid" };
}

/** @param {GivenGrid} grid @param {number} cell The values that the cell may hold, each in its own place, unless that is all. */
function pencilmarksOf({ size, symbols, allowed, places, columns }, cell) {
  if (cell >= allowed.length || allowed[cell] === 2 ** size - 1) return [];
  const across = Math.ceil(Math.sqrt(size));
  const at = (/** @type {number} */ square, /** @type {number} */ place) => (square + (place + 0.8) / (across + 0.6)) * SQUARE;
  return symbols.flatMap((symbol, i) => {
    const place = { x: at(places[cell] % columns, i % across), y: at(Math.floor(places[cell] / columns), Math.floor(i / across)) };
    return Math.floor(allowed[cell] / 2 ** i) % 2 ? svg("text", { class: "pencilmark", "font-size": 8 / across, ...place }, [symbol]) : [];
  });
}

/** @param {GivenGrid} grid @param {number[]} values */
function gridPicture(grid, values) {
  const { symbols, givens } = grid;
  const cells = squares(grid);
  cells.forEach((square, cell) => paint(square, { cell: true, given: givens[cell] }, symbols[values[cell] - 1] ?? ""));
  const marks = values.flatMap((value, cell) => (value ? [] : pencilmarksOf(grid, cell)));
  return svg("svg", frameOf(grid, 1), [...cells.map((cell) => cell.group), ...wallsOf(grid), ...marks]);
}

/** @param {GridShape} grid Some rules cannot be drawn. */
function rulesInWords(grid) {
  const { symbols, units } = grid;
  const rules = new Set(units.map((unit) => unit.rule));
  const named = (/** @type {Record<string, string>} */ names) => Object.keys(names).filter((rule) => rules.has(rule)).map((rule) => names[rule]);
  const boxes = rules.has("regions") ? "dotted box" : "box";
  const kinds = named({ rows: "row", columns: "column", boxes, regions: "outlined region", diagonals: "long diagonal", windows: "shaded window" });
  const further = named({
    places: " So do the cells that have the same place in their boxes.",
    knights: " Cells a knight's move apart differ.",
    kings: " Cells that touch, even at a corner, differ.",
  });
  if (regionNumbersOf(grid).length > 0) further.push(" Cells with the same mark in their corners are one region.");
  further.push(...constraintsInWords(grid).map((sentence) => ` ${sentence}`));
  const each = grid.places.length > grid.size ** 2 ? `In each ${grid.size}×${grid.size} grid, each` : "Each";
  const values = "123456789".startsWith(symbols.join("")) ? `1 to ${symbols.length} once` : `each of these once: ${symbols.join(" ")}`;
  return `${each} ${new Intl.ListFormat("en-GB").format(kinds)} holds ${values}.${further.join("")}`;
}

/** @param {number[]} cells @param {number} width The one nearest to their middle. */
function middleOf(cells, width) {
  const places = cells.map((cell) => [cell % width, Math.floor(cell / width)]);
  const [x, y] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
  const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  return cells[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
}

/** @param {Tray} tray What each piece is called in a square: its name or, if that is too long to be read there, a letter or two. */
function tagsOf({ pieces }) {
  const isShort = (/** @type {string} */ name) => [...name].length <= 2;
  const taken = new Set(pieces.filter(isShort));
  let spare = 10;
  return pieces.map((name) => {
    if (isShort(name)) return name;
    let tag = [...name][0].toUpperCase();
    while (taken.has(tag)) tag = (spare++).toString(36).toUpperCase();
    taken.add(tag);
    return tag;
  });
}

/** @param {Tray} tray Says what the tags stand for, where they are not the names. */
function keyOfPieces(tray) {
  const entries = tagsOf(tray).flatMap((tag, i) => (tag === tray.pieces[i] ? [] : [", ", html("b", {}, [tag]), `\u00A0${tray.pieces[i]}`]));
  return html("p", { class: "pieces" }, entries.slice(1));
}

/**
 * Each piece has a colour and a tag. In a solid, copies are numbered too, so that they can be followed through the layers.
 * @param {Tray} tray @param {Placement[]} placements
 */
function looksOf(tray, placements) {
  const { pieces, layers } = tray;
  const tags = tagsOf(tray);
  const copies = pieces.map(() => 0);
  const numbers = placements.map(({ piece }) => ++copies[piece]);
  return placements.map(({ piece }, i) => {
    const hue = ((pieces.length > 1 ? piece : i) * 137.5) % 360; // The golden angle keeps any few hues apart.
    const copy = layers > 1 && copies[piece] > 1 ? String(numbers[i]) : "";
    const lines = [copy && pieces.length === 1 ? "" : tags[piece], copy].filter(Boolean);
    return { fill: `hsl(${hue} 70% ${piece % 2 ? 84 : 76}%)`, name: `${pieces[piece]} ${copy}`.trim(), lines };
  });
}

/**
 * The board with these pieces on it, layer beside layer.
 * @param {Tray} tray @param {Placement[]} placements @param {Record<string, number[]>} marked Cells to outline, by a class.
 */
function trayPicture(tray, placements, marked = {}) {
  const { rows, columns, layers, cells } = tray;
  const looks = looksOf(tray, placements);
  const labelAt = (/** @type {number} */ cell, /** @type {string[]} */ lines) => lines.map((line, i) => {
    const size = Math.min(lines.length > 1 ? 4.6 : 6, 12 / [...line].length);
    const place = { x: ((cell % columns) + 0.5) * SQUARE, y: (Math.floor(cell / columns) + 0.5) * SQUARE + (i - (lines.length - 1) / 2) * 4.3 };
    return svg("text", { ...place, "font-size": size, "font-weight": i === 0 ? 600 : 400 }, [line]);
  });
  const drawLayer = (/** @type {number} */ layer) => {
    const first = layer * rows * columns;
    const within = (/** @type {number[]} */ some) => some.map((cell) => cell - first).filter((cell) => cell >= 0 && cell < rows * columns);
    const [required, optional] = [1, 2].map((kind) => cells.slice(first, first + rows * columns).flatMap((own, cell) => (own === kind ? cell : [])));
    const parts = placements.map((placement, i) => ({ ...looks[i], own: within(placement.cells) })).filter(({ own }) => own.length > 0);
    const marks = [
      svg("path", { class: "squares", d: areaOf(required, columns) }),
      svg("path", { class: "squares optional", d: areaOf(optional, columns) }),
      ...parts.map(({ own, fill, name, lines }) => {
        const labels = (layers > 1 ? own : [middleOf(own, columns)]).flatMap((cell) => labelAt(cell, lines));
        return svg("g", { class: "piece" }, [svg("title", {}, [name]), svg("path", { fill, d: areaOf(own, columns) }), ...labels]);
      }),
      svg("path", { class: "walls", d: bordersOf([[...required, ...optional], ...parts.map(({ own }) => own)], columns) }),
      ...Object.entries(marked).map(([kind, some]) => svg("path", { class: `marked ${kind}`, d: bordersOf([within(some)], columns) })),
    ];
    const picture = { viewBox: `-1 -1 ${columns * SQUARE + 2} ${rows * SQUARE + 2}`, role: "img", "aria-label": layers > 1 ? `Layer ${layer + 1}` : "The board" };
    return html("div", { class: "layer", style: `--columns: ${columns}; --rows: ${rows}` }, [svg("svg", picture, marks), layers > 1 ? `layer ${layer + 1}` : ""]);
  };
  return html("div", { class: "tray" }, Array.from({ length: layers }, (_, layer) => drawLayer(layer)));
}
