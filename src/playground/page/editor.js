// A grid to type into. The puzzle's text is what counts: the grid shows what the library read, and writes a new text.
/* global html, svg, SQUARE, wallsOf, marginOf */
/* exported GridEditor */

class GridEditor {
  /** @param {HTMLElement} element @param {(text: string) => void} onEdit @param {(text: string) => void} onPaste */
  constructor(element, onEdit, onPaste) {
    this.element = element;
    this.onEdit = onEdit;
    /** @type {string[]} */
    this.symbols = [];
    /** @type {HTMLInputElement[]} */
    this.fields = [];
    /** The rules that are drawn, as JSON. */
    this.shape = "";
    /** @type {number[]} Of each field, among the squares of the rectangle round them all. */
    this.places = [];
    this.columns = 0;
    /** Whether the focus is where it is only because the cell before was typed into. */
    this.followsTyping = false;
    element.addEventListener("pointerdown", () => (this.followsTyping = false));
    element.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.trim().length <= 2) return; // One cell's worth.
      event.preventDefault();
      onPaste(text);
    });
  }

  /** @param {GivenGrid} grid @param {number[]} clashing */
  show(grid, clashing) {
    const shape = JSON.stringify([grid.units, grid.constraints]);
    if (shape !== this.shape) this.layOut(grid);
    this.shape = shape;
    this.symbols = grid.symbols;
    const inputMode = grid.symbols.every((symbol) => /^\d+$/.test(symbol)) ? "numeric" : "text";
    this.fields.forEach((field, cell) => {
      field.value = field.defaultValue = grid.symbols[grid.givens[cell] - 1] ?? "";
      field.inputMode = inputMode;
      field.setAttribute("aria-invalid", String(clashing.includes(cell)));
    });
  }

  /** @param {boolean} isLocked While the text has more than the grid shows, a keystroke here would lose that. */
  lock(isLocked) {
    for (const field of this.fields) field.readOnly = isLocked;
  }

  /** @param {GridShape} grid */
  layOut(grid) {
    const { places, rows, columns } = grid;
    const margin = marginOf(grid);
    Object.assign(this, { places, columns });
    const hadFocus = this.element.contains(document.activeElement);
    this.fields = places.map((place, cell) => {
      const [row, column] = [Math.floor(place / columns) + 1, (place % columns) + 1];
      const label = `Row ${row}, column ${column}`;
      const field = /** @type {HTMLInputElement} */ (html("input", { "aria-label": label, tabindex: cell === 0 ? 0 : -1, autocomplete: "off" }));
      field.style.gridArea = `${row + margin} / ${column + margin}`;
      field.addEventListener("focus", () => this.enter(field));
      field.addEventListener("keydown", (event) => this.move(cell, event));
      // A phone's keyboard does not name its keys.
      field.addEventListener("beforeinput", (event) => event.inputType === "deleteContentBackward" && this.erase(cell, event));
      field.addEventListener("input", (event) => this.type(cell, event instanceof InputEvent ? (event.data ?? "") : ""));
      return field;
    });
    const [width, height] = [columns + 2 * margin, rows + 2 * margin];
    this.element.style.setProperty("--size", String(width));
    this.element.style.setProperty("--rows", String(height));
    const viewBox = [-margin, -margin, width, height].map((length) => length * SQUARE).join(" ");
    this.element.replaceChildren(...this.fields, svg("svg", { viewBox, "aria-hidden": "true" }, wallsOf(grid)));
    if (hadFocus) this.fields[0].focus();
  }

  /** @param {HTMLInputElement} field The whole grid is one stop for Tab. */
  enter(field) {
    for (const other of this.fields) other.tabIndex = other === field ? 0 : -1;
    this.followsTyping = false;
    field.select();
  }

  /** @param {number} cell @param {KeyboardEvent} event */
  move(cell, event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns }[event.key];
    if (event.key === "Backspace") this.erase(cell, event);
    if (!step || event.altKey) return;
    event.preventDefault();
    this.fields[Math.abs(step) === 1 ? cell + step : this.places.indexOf(this.places[cell] + step)]?.focus();
  }

  /** @param {number} cell @param {Event} event Empties the cell just typed; or else this one or, if it is empty, the one before. */
  erase(cell, event) {
    event.preventDefault();
    const isBehind = this.followsTyping || (cell > 0 && this.fields[cell].value === "");
    const field = this.fields[isBehind ? cell - 1 : cell];
    if (field.readOnly) return;
    field.value = field.defaultValue = "";
    field.focus();
    this.onEdit(this.text());
  }

  /** @param {number} cell @param {string} typed A symbol or a blank moves on, so a puzzle can be typed as it is read. */
  type(cell, typed) {
    const field = this.fields[cell];
    const symbolFor = (/** @type {string} */ text) => this.symbols.find((symbol) => symbol.toUpperCase() === text.toUpperCase());
    const symbol = symbolFor(field.value) ?? symbolFor(typed) ?? (/^[.0 ]?$/.test(typed) ? "" : undefined);
    field.value = field.defaultValue = symbol ?? field.defaultValue;
    if (symbol === undefined) return;
    const mayGoOn = symbol !== "" && this.symbols.some((other) => other !== symbol && other.startsWith(symbol));
    const movesOn = typed !== "" && !mayGoOn && cell + 1 < this.fields.length;
    if (movesOn) this.fields[cell + 1].focus();
    this.followsTyping = movesOn;
    this.onEdit(this.text());
  }

  text(isEmptied = false) {
    const gap = this.symbols.some((symbol) => symbol.length > 1) ? " " : "";
    const marks = Array.from({ length: Math.ceil(((this.places.at(-1) ?? -1) + 1) / this.columns) * this.columns }, () => " ");
    this.fields.forEach((field, cell) => (marks[this.places[cell]] = (!isEmptied && field.value) || "."));
    return marks.map((mark, place) => mark + ((place + 1) % this.columns === 0 ? "\n" : gap)).join("");
  }
}
