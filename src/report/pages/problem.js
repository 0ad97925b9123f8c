// A puzzle or an exact-cover file as items and options, and what is left of them once some are chosen.
/* exported Problem */

/**
 * Where a grid's constraints add to its matrix, `extension` has the items that they add, and every live option by its number.
 * @typedef {{primary: number, secondary: number, covered: number[], options: ({items: number[], colours: number[]} | null)[]}} Extension
 * @typedef {GivenGrid & {clash: {words: string, cells: number[]} | null, extension?: Extension}} Grid
 * In a packing, an item may stand for a cell, and each option for a placement.
 * @typedef {{name: string, primary: boolean, lower: number, upper: number, cell?: number, unit?: Unit}} Item
 * @typedef {{name: string, items: number[], colours?: number[], placement?: Placement}} CoverOption
 * @typedef {{grid?: Grid, tray?: Tray, items?: Item[], options?: CoverOption[]}} Subject
 *
 * What a search has decided: options taken, options ruled out, and items that get no further option.
 * @typedef {{chosen: number[], excluded: number[], closed: number[]}} Decisions
 * For each item, whether it is covered, its uses and its live options; for each option, whether it is live.
 * @typedef {{covered: Uint8Array, uses: Uint32Array, sizes: Uint32Array, live: Uint8Array}} Residue
 */

class Problem {
  /** @param {Subject} subject */
  constructor({ grid, tray, items = [], options = [] }) {
    this.grid = grid;
    this.tray = tray;
    this.items = items;
    this.options = options;
    /** @type {Decisions} Before any search. */
    this.given = { chosen: [], excluded: [], closed: [] };
    if (grid) this.mapGrid(grid);
  }

  /** @param {Grid} grid Numbered as in quadrille/trace.hpp. */
  mapGrid({ size, symbols, givens, allowed, units, places, columns, extension }) {
    const add = (/** @type {string} */ name, /** @type {boolean} */ primary, /** @type {Unit | undefined} */ unit = undefined) =>
      this.items.push({ name, primary, lower: Number(primary), upper: 1, unit }) - 1;
    givens.forEach((given, cell) => {
      const name = `r${Math.floor(places[cell] / columns) + 1}c${(places[cell] % columns) + 1}`;
      add(name, true);
      symbols.forEach((symbol, i) => {
        const option = this.options.push({ name: `${name}=${symbol}`, items: [cell] }) - 1;
        if (given === i + 1) this.given.chosen.push(option);
        if (Math.floor(allowed[cell] / 2 ** i) % 2 === 0) this.given.excluded.push(option);
      });
    });
    for (const primary of [true, false]) {
      for (const unit of units.filter(({ full }) => full === primary)) {
        symbols.forEach((symbol, i) => {
          const item = add(`${symbol} in ${unit.name}`, primary, unit);
          for (const cell of unit.cells) this.options[cell * size + i].items.push(item);
        });
      }
      const added = (primary ? extension?.primary : extension?.secondary) ?? 0;
      for (let i = 1; i <= added; i++) add(`constraints' ${primary ? "p" : "s"}${i}`, primary);
    }
    if (extension) this.extend(extension);
  }

  /** @param {Extension} extension */
  extend({ covered, options }) {
    this.given.closed = covered;
    for (let option = 0; option < Math.max(options.length, this.options.length); option++) {
      this.options[option] ??= { name: `constraints' option ${option + 1}`, items: [] };
      Object.assign(this.options[option], options[option]);
      if (!options[option]) this.given.excluded.push(option);
    }
  }

  /** @param {Decisions} decisions @returns {Residue} Worked out afresh, so that any step is as near as any other. */
  residue({ chosen, excluded, closed }) {
    const [uses, sizes, colourOf] = [0, 0, 0].map(() => new Uint32Array(this.items.length));
    const covered = new Uint8Array(this.items.length);
    const live = new Uint8Array(this.options.length).fill(1);
    for (const option of [...this.given.chosen, ...chosen]) {
      const { items, colours } = this.options[option];
      live[option] = 0;
      items.forEach((item, i) => {
        colourOf[item] = colours?.[i] ?? 0;
        covered[item] = Number(++uses[item] >= this.items[item].upper && colourOf[item] === 0);
      });
    }
    for (const item of [...this.given.closed, ...closed]) covered[item] = 1;
    for (const option of [...this.given.excluded, ...excluded]) live[option] = 0;
    this.options.forEach(({ items, colours }, option) => {
      live[option] &&= Number(items.every((item, i) => !covered[item] && (colourOf[item] === 0 || colourOf[item] === colours?.[i])));
      if (live[option]) for (const item of items) sizes[item]++;
    });
    return { covered, uses, sizes, live };
  }

  /** @param {Residue} residue The primary items that are not covered. */
  openItems({ covered }) {
    return [...this.items.keys()].filter((item) => this.items[item].primary && !covered[item]);
  }

  /** @param {Residue} residue @param {number} item Its live options, plus one, less the uses that it still needs. */
  branches({ sizes, uses }, item) {
    return Math.max(sizes[item] + 1 - Math.max(this.items[item].lower - uses[item], 0), 0);
  }

  /** @param {number[]} chosen @param {number} option Another option that has put its value in one of its units. */
  rivalOf(chosen, option) {
    for (const item of this.options[option].items.filter((own) => this.items[own].unit)) {
      const rival = [...this.given.chosen, ...chosen].find((other) => this.options[other].items.includes(item));
      if (rival !== undefined) return { item, rival };
    }
    return null;
  }
}
