// Draws a grid, and the items of its matrix as blocks of squares.
/* global html, svg, restyle */
/* exported boardOf, itemBlocksOf */

/**
 * Something on the page that follows the replay.
 * @typedef {{element: Element, draw: (scene: Scene) => void}} View
 */

/** The side of a square, in SVG units. */
const SQUARE = 10;

/** @param {number} count @param {number} width Squares in reading order, each with room for a text. */
function squares(count, width) {
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = [(i % width) * SQUARE, Math.floor(i / width) * SQUARE];
    const text = svg("text", { x: x + SQUARE / 2, y: y + SQUARE / 2 });
    return { text, group: svg("g", {}, [svg("rect", { x, y, width: SQUARE, height: SQUARE }), text]) };
  });
}

/** @param {{group: Element, text: Element}} square @param {Record<string, unknown>} classes @param {string} text */
function paint(square, classes, text) {
  restyle(square.group, classes);
  if (square.text.textContent !== text) square.text.textContent = text;
}

/** @param {Grid} grid The full units, by their rule. */
function unitsByRule({ units }) {
  const rules = new Set(units.filter((unit) => unit.full).map((unit) => unit.rule));
  return [...rules].map((rule) => ({ rule, units: units.filter((unit) => unit.rule === rule) }));
}

/** @param {Grid} grid Walls round the grid and its boxes or regions, and a tint on units that cover only part of it. */
function wallsOf(grid) {
  const { size } = grid;
  const corner = (/** @type {number} */ cell) => `M${(cell % size) * SQUARE} ${Math.floor(cell / size) * SQUARE}`;
  const paths = unitsByRule(grid).map(({ rule, units }) => {
    const cells = units.flatMap((unit) => unit.cells);
    if (units.length < size) return svg("path", { class: "tint", d: cells.map((cell) => `${corner(cell)}h${SQUARE}v${SQUARE}h-${SQUARE}z`).join("") });
    const unitOf = new Map(cells.map((cell, i) => [cell, Math.floor(i / size)]));
    let d = "";
    for (const cell of ["boxes", "regions"].includes(rule) ? cells : []) {
      if (cell % size > 0 && unitOf.get(cell) !== unitOf.get(cell - 1)) d += `${corner(cell)}v${SQUARE}`;
      if (cell >= size && unitOf.get(cell) !== unitOf.get(cell - size)) d += `${corner(cell)}h${SQUARE}`;
    }
    return svg("path", { class: `walls ${rule}`, d });
  });
  return [...paths, svg("rect", { class: "walls", width: size * SQUARE, height: size * SQUARE })];
}

/** @param {Problem} problem @param {Grid} grid @returns {View} */
function boardOf(problem, grid) {
  const { size, givens, symbols, units } = grid;
  const cells = squares(size * size, size);
  const margin = size < 9 ? 4 : 7;
  const numbers = symbols.flatMap((_, i) =>
    [{ x: (i + 0.5) * SQUARE, y: -margin / 2 }, { x: -margin / 2, y: (i + 0.5) * SQUARE }].map((at) =>
      svg("text", { class: "number", "font-size": margin * 0.6, ...at }, [String(i + 1)])));
  const side = size * SQUARE + margin + 1;
  const picture = { class: size > 9 ? "board large" : "board", viewBox: `${-margin} ${-margin} ${side} ${side}`, role: "img", "aria-label": "The grid" };
  const cellOf = (/** @type {number} */ option) => Math.floor(option / size);

  const draw = (/** @type {Scene} */ { step, isOver, chosen }) => {
    const values = [...givens];
    const option = step && step.kind !== "choose" && step.kind !== "solution" ? step.subject : -1;
    const isRefused = option >= 0 && step?.kind !== "place";
    for (const shown of isRefused ? [...chosen, option] : chosen) values[cellOf(shown)] = (shown % size) + 1;
    const item = step?.kind === "choose" && !grid.clash ? step.subject : -1;
    const unit = item >= cells.length ? units[cellOf(item) - size].cells : [];
    const rival = step?.kind === "reject" ? problem.rivalOf(chosen, option)?.rival : undefined;
    const conflicts = grid.clash?.cells ?? (rival === undefined ? [] : [cellOf(rival)]);
    cells.forEach((square, cell) => {
      const classes = {
        cell: true,
        given: givens[cell],
        solved: !givens[cell] && values[cell] && (isOver || step?.kind === "solution"),
        active: cell === item || cell === cellOf(option) || unit.includes(cell),
        refused: isRefused && cell === cellOf(option),
        conflict: conflicts.includes(cell),
      };
      paint(square, classes, symbols[values[cell] - 1] ?? "");
    });
  };
  return { element: svg("svg", picture, [...cells.map((cell) => cell.group), ...wallsOf(grid), ...numbers]), draw };
}

/** @param {Grid} grid @returns {View} A block for the cells, and one for each rule, with a line for each unit. */
function itemBlocksOf(grid) {
  const { size } = grid;
  const blocks = [{ title: "cells", lines: size }, ...unitsByRule(grid).map(({ rule, units }) => ({ title: `${rule} × values`, lines: units.length }))];
  const drawn = blocks.map(({ lines }) => squares(lines * size, size));
  const figures = blocks.map(({ title, lines }, i) =>
    html("div", {}, [title, svg("svg", { viewBox: `0 0 ${size * SQUARE} ${lines * SQUARE}`, "aria-hidden": "true" }, drawn[i].map(({ group }) => group))]));
  const items = drawn.flat();
  const caption = html("figcaption", {}, [size <= 9 ? "Each primary item's live options" : "The primary items"]);
  const draw = (/** @type {Scene} */ { step, now, before }) =>
    items.forEach((square, item) => {
      const classes = {
        item: true,
        covered: now.covered[item],
        empty: !now.covered[item] && now.sizes[item] === 0,
        removed: now.covered[item] > before.covered[item],
        restored: now.covered[item] < before.covered[item],
        active: step?.kind === "choose" && step.subject === item && !grid.clash,
      };
      paint(square, classes, size <= 9 && !now.covered[item] ? String(now.sizes[item]) : "");
    });
  return { element: html("figure", {}, [caption, html("div", { class: "blocks" }, figures)]), draw };
}
