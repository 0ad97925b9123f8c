// The state of one search at any step, from its recorded events. It knows nothing of the page.
/* exported Replay */

/**
 * Values count from 1, with 0 for a blank. `allowed` has bit v-1 for value v.
 * @typedef {{size: number, symbols: string[], givens: number[], allowed: number[],
 *            units: {name: string, cells: number[]}[]}} Grid
 * @typedef {{engine: string, strategy: string, verdict: string, cut: boolean, events: number[]}} Trace
 *
 * A step has a cell, a unit with a value, or a cell with a value. What it lacks is -1, or 0 for the value.
 * @typedef {{kind: string, cell: number, unit: number, value: number, item: number, branches: number}} Step
 */

class Replay {
  /** @param {Grid} grid @param {Trace} trace */
  constructor(grid, trace) {
    this.grid = grid;
    this.trace = trace;
    this.length = trace.events.length / 3;
    /** How many steps have happened. */
    this.position = 0;
    this.values = [...grid.givens];
    /** @type {Record<string, number>} */
    this.counts = { choose: 0, reject: 0, place: 0, undo: 0, solution: 0, guess: 0 };
    /** @type {number[][]} */
    this.unitsOf = grid.givens.map(() => []);
    grid.units.forEach(({ cells }, unit) => cells.forEach((cell) => this.unitsOf[cell].push(unit)));
  }

  /** @param {number} index @returns {Step} An event is three numbers: its kind, its subject and its branches. */
  step(index) {
    const { size } = this.grid;
    const [code, subject, branches] = this.trace.events.slice(3 * index, 3 * index + 3);
    const kind = ["choose", "reject", "place", "undo", "solution"][code];
    const step = { kind, cell: -1, unit: -1, value: 0, item: -1, branches };
    if (kind === "solution") return step;
    const [quotient, value] = [Math.floor(subject / size), (subject % size) + 1];
    if (kind !== "choose") return { ...step, cell: quotient, value };
    if (subject < size * size) return { ...step, item: subject, cell: subject };
    return { ...step, item: subject, unit: quotient - size, value };
  }

  /** The step that led to this position. */
  latest() {
    return this.position === 0 ? null : this.step(this.position - 1);
  }

  /** @param {number} target */
  seek(target) {
    while (this.position < Math.min(target, this.length)) this.apply(this.step(this.position++), +1);
    while (this.position > target) this.apply(this.step(--this.position), -1);
  }

  /** @param {Step} step @param {number} direction +1 does it, and -1 takes it back. */
  apply(step, direction) {
    this.counts[step.kind] += direction;
    if (step.branches > 1) this.counts.guess += direction;
    if (step.kind === "place") this.values[step.cell] = direction > 0 ? step.value : 0;
    if (step.kind === "undo") this.values[step.cell] = direction > 0 ? 0 : step.value;
  }

  /** @param {number} cell @param {number} value A peer that holds the value already, if there is one. */
  conflict(cell, value) {
    for (const unit of this.unitsOf[cell]) {
      const holder = this.grid.units[unit].cells.find((peer) => this.values[peer] === value);
      if (holder !== undefined) return { unit, cell: holder };
    }
    return null;
  }

  /** @param {number} cell @returns {Map<number, string>} What befell each value since the search came to it. */
  attemptsAt(cell) {
    const attempts = new Map();
    for (let index = this.position - 1, depth = 0; index >= 0 && depth >= -1; index--) {
      const step = this.step(index);
      if (step.cell === cell && step.kind === "choose") break;
      if (step.cell === cell && !attempts.has(step.value)) attempts.set(step.value, step.kind);
      // Going backwards, an undo enters a subtree and a place leaves it. Leaving too many is another visit.
      if (step.kind === "undo") depth++;
      if (step.kind === "place") depth--;
    }
    return attempts;
  }

  /** @returns {number[]} The live options in each column of the exact-cover matrix, or -1 if it is covered. */
  columnSizes() {
    const { size, allowed, units } = this.grid;
    const columnOf = (/** @type {number} */ unit, /** @type {number} */ value) => (size + unit) * size + value - 1;
    const sizes = new Array((size + units.length) * size).fill(0);
    this.values.forEach((value, cell) => {
      if (value === 0) return;
      for (const column of [cell, ...this.unitsOf[cell].map((unit) => columnOf(unit, value))]) sizes[column] = -1;
    });
    this.values.forEach((_, cell) => {
      for (let value = 1; value <= size; value++) {
        const columns = [cell, ...this.unitsOf[cell].map((unit) => columnOf(unit, value))];
        const isAllowed = Math.floor(allowed[cell] / 2 ** (value - 1)) % 2 === 1;
        if (isAllowed && columns.every((column) => sizes[column] >= 0)) for (const column of columns) sizes[column]++;
      }
    });
    return sizes;
  }
}
