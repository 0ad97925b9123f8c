// A grid to type into. The puzzle's text is what counts: the grid shows what the library read, and writes a new text.
/* global html, svg, SQUARE, wallsOf */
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
    /** The units that are drawn, as JSON. */
    this.shape = "";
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
    const shape = JSON.stringify(grid.units);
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
    const { size } = grid;
    const hadFocus = this.element.contains(document.activeElement);
    this.fields = Array.from({ length: size * size }, (_, cell) => {
      const label = `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;
      const field = /** @type {HTMLInputElement} */ (html("input", { "aria-label": label, tabindex: cell === 0 ? 0 : -1, autocomplete: "off" }));
      field.addEventListener("focus", () => this.enter(field));
      field.addEventListener("keydown", (event) => this.move(cell, event));
      // A phone's keyboard does not name its keys.
      field.addEventListener("beforeinput", (event) => event.inputType === "deleteContentBackward" && this.erase(cell, event));
      field.addEventListener("input", (event) => this.type(cell, event instanceof InputEvent ? (event.data ?? "") : ""));
      return field;
    });
    this.element.style.setProperty("--size", String(size));
    this.element.replaceChildren(...this.fields, svg("svg", { viewBox: `0 0 ${size * SQUARE} ${size * SQUARE}`, "aria-hidden": "true" }, wallsOf(grid)));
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
    const size = this.symbols.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
    if (event.key === "Backspace") this.erase(cell, event);
    if (!step || event.altKey) return;
    event.preventDefault();
    this.fields[cell + step]?.focus();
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
    const size = this.symbols.length;
    const gap = this.symbols.some((symbol) => symbol.length > 1) ? " " : "";
    return this.fields.map((field, cell) => ((!isEmptied && field.value) || ".") + ((cell + 1) % size === 0 ? "\n" : gap)).join("");
  }
}
