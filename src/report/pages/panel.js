// Draws one replay: the grid, the counters, the narration and, for dlx, the columns of the matrix.
/* global html, svg, grouped, pseudocodeOf, narrate */
/* exported Panel */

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

/**
 * Touches the page only where something changed, which keeps large grids quick.
 * @param {{group: Element, text: Element}} square @param {string} classes @param {string} text
 */
function paint(square, classes, text) {
  if (square.group.getAttribute("class") !== classes) square.group.setAttribute("class", classes);
  if (square.text.textContent !== text) square.text.textContent = text;
}

/** @param {Replay} replay A path round the grid and between its boxes or regions, with any diagonals. */
function wallsOf({ grid: { size, units }, unitsOf }) {
  const side = size * SQUARE;
  const regionOf = (/** @type {number} */ cell) => (units.length >= 3 * size ? unitsOf[cell][2] : 0);
  let path = `M0 0H${side}V${side}H0Z`;
  for (let cell = 0; cell < size * size; cell++) {
    const corner = `M${(cell % size) * SQUARE} ${Math.floor(cell / size) * SQUARE}`;
    if (cell % size > 0 && regionOf(cell) !== regionOf(cell - 1)) path += `${corner}v${SQUARE}`;
    if (cell >= size && regionOf(cell) !== regionOf(cell - size)) path += `${corner}h${SQUARE}`;
  }
  const diagonals = units.length % size === 0 ? "" : `M0 0L${side} ${side}M0 ${side}L${side} 0`;
  return [svg("path", { class: "walls", d: path }), svg("path", { class: "walls", d: diagonals, opacity: 0.15 })];
}

class Panel {
  /** @param {Replay} replay */
  constructor(replay) {
    const { grid, trace } = replay;
    const side = grid.size * SQUARE;
    this.replay = replay;
    this.cells = squares(grid.size * grid.size, grid.size);
    this.values = grid.symbols.map((symbol) => html("span", {}, [symbol]));
    this.counters = html("div", { class: "counters" });
    this.sentence = html("p", { class: "sentence" });
    this.code = pseudocodeOf(trace.engine).map(([tag, text]) => ({ tag, line: html("div", {}, [text]) }));
    /** @type {{group: Element, text: Element}[]} */
    this.columns = [];

    const board = { class: grid.size > 9 ? "board large" : "board", viewBox: `-1 -1 ${side + 2} ${side + 2}` };
    const cut = `Cut at ${grouped(replay.length)} events: the search went on. --max-events records more.`;
    this.element = html("section", { class: "card" }, [
      html("h2", {}, [trace.engine]),
      html("p", { class: "muted" }, [`${trace.strategy}; ${grouped(replay.length)} steps`]),
      svg("svg", board, [...this.cells.map((cell) => cell.group), ...wallsOf(replay)]),
      html("div", { class: "values" }, this.values),
      this.counters,
      this.sentence,
      html("div", { class: "code" }, this.code.map(({ line }) => line)),
      ...(trace.cut ? [html("p", { class: "failure" }, [cut])] : []),
      ...(trace.engine === "dlx" ? this.buildColumns() : []),
    ]);
  }

  /** A block for the cells, and one for each kind of unit, with a line for a unit and a square for a value. */
  buildColumns() {
    const { size, units } = this.replay.grid;
    const blocks = [{ title: "cells", lines: size }];
    for (let first = 0; first < units.length; first += size) {
      const lines = Math.min(size, units.length - first);
      blocks.push({ title: `${lines < size ? "diagonal" : units[first].name.split(" ")[0]} × value`, lines });
    }
    const figures = blocks.map(({ title, lines }) => {
      const block = squares(lines * size, size);
      this.columns.push(...block);
      const picture = svg("svg", { viewBox: `0 0 ${size * SQUARE} ${lines * SQUARE}` }, block.map((s) => s.group));
      return html("figure", {}, [html("figcaption", {}, [title]), picture]);
    });
    const key = `The ${grouped(this.columns.length)} columns, with their live options. Grey ones are covered.`;
    return [html("p", { class: "muted" }, [key]), html("div", { class: "columns" }, figures)];
  }

  draw() {
    const step = this.replay.latest();
    this.drawCells(step);
    this.drawColumns(step);

    /** @type {Record<string, string>} */
    const looks = { reject: "rejected", undo: "tried", place: "placed" };
    const attempts = step && step.cell >= 0 ? this.replay.attemptsAt(step.cell) : new Map();
    this.values.forEach((span, i) => (span.className = looks[attempts.get(i + 1)] ?? ""));

    const { place, guess, undo, solution } = this.replay.counts;
    const figures = Object.entries({ nodes: place, guesses: guess, undone: undo, depth: place - undo, solutions: solution });
    this.counters.replaceChildren(...figures.map(([name, n]) => html("div", {}, [html("b", { class: name }, [grouped(n)]), name])));

    const [current, sentence] = narrate(this.replay);
    this.sentence.textContent = sentence;
    for (const { tag, line } of this.code) line.className = tag !== "" && tag === current ? "current" : "";
  }

  /** @param {Step | null} step */
  drawCells(step) {
    const { grid, values } = this.replay;
    const refused = step?.kind === "reject" || step?.kind === "undo" ? step : null;
    const conflict = step?.kind === "reject" ? this.replay.conflict(step.cell, step.value) : null;
    const unit = new Set(step && step.unit >= 0 ? grid.units[step.unit].cells : []);
    this.cells.forEach((square, cell) => {
      const states = {
        cell: true,
        given: grid.givens[cell] !== 0,
        solved: grid.givens[cell] === 0 && step?.kind === "solution",
        "in-unit": unit.has(cell),
        active: cell === step?.cell,
        refused: cell === refused?.cell,
        conflict: cell === conflict?.cell,
      };
      const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
      paint(square, classes.join(" "), grid.symbols[(refused && states.refused ? refused.value : values[cell]) - 1] ?? "");
    });
  }

  /** @param {Step | null} step */
  drawColumns(step) {
    if (this.columns.length === 0) return;
    const legible = this.replay.grid.size <= 9;
    this.replay.columnSizes().forEach((size, item) => {
      const state = size < 0 ? " covered" : size === 0 ? " empty" : "";
      paint(this.columns[item], `column${state}${item === step?.item ? " chosen" : ""}`, legible && size >= 0 ? String(size) : "");
    });
  }
}
