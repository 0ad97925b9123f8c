// Words for each step of a replay: a sentence, and the line of pseudocode that it belongs to.
/* global grouped */
/* exported pseudocodeOf, narrate */

/** @param {string} engine @returns {[string, string][]} Each line with its tag. */
function pseudocodeOf(engine) {
  if (engine === "dlx") {
    return [
      ["solution", "if every column is covered: report"],
      ["choose", "take the column with the fewest options"],
      ["dead", "if it has none: go back"],
      ["", "for each option in that column:"],
      ["place", "  cover the option's columns; search on"],
      ["undo", "  uncover them"],
    ];
  }
  /** @type {[string, string][]} */
  const singles = [
    ["single", "while a cell or a value has one choice:"],
    ["forced", "  place it"],
    ["dead", "if a cell or a value has none: go back"],
  ];
  return [
    ...(engine === "propagate" ? singles : []),
    ["solution", "if no cell is empty: report"],
    ["choose", engine === "naive" ? "take the first empty cell" : "take the cell with the fewest candidates"],
    ["", "for each value:"],
    ["reject", "  if a unit has it already: skip it"],
    ["place", "  place it; search on"],
    ["undo", "  take it back"],
  ];
}

/** @param {Replay} replay @param {number} cell */
function cellName({ grid: { size } }, cell) {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count === 0 ? "no" : grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Replay} replay @param {Step} step @returns {[string, string]} */
function narrateChoice(replay, step) {
  const { engine } = replay.trace;
  const { symbols, units } = replay.grid;
  const isCell = step.cell >= 0;
  const subject = isCell ? cellName(replay, step.cell) : `${symbols[step.value - 1]} in ${units[step.unit].name}`;
  const choices = counted(step.branches, isCell ? "candidate" : "place");
  if (engine === "dlx") {
    if (step.branches === 0) return ["dead", `The column "${subject}" has no option left: a dead end.`];
    const open = replay.columnSizes().filter((size) => size >= 0);
    const ties = open.filter((size) => size === step.branches).length;
    const why = ties === 1 ? "the only one" : `the first of ${ties}`;
    const options = counted(step.branches, "option");
    return ["choose", `Take "${subject}": of ${counted(open.length, "open column")}, ${why} with just ${options}.`];
  }
  if (engine === "naive") return ["choose", `The first empty cell is ${subject}.`];
  if (engine === "propagate" && step.branches === 0) return ["dead", `${subject} has ${choices}: a dead end.`];
  if (engine === "propagate" && step.branches === 1) return ["single", `${subject} has just ${choices}.`];
  return ["choose", `${subject} has ${choices}, and no cell has fewer.`];
}

/** @param {Replay} replay @param {Step} step @returns {[string, string]} */
function narrateStep(replay, step) {
  if (step.kind === "choose") return narrateChoice(replay, step);
  if (step.kind === "solution") return ["solution", "Every cell is filled: this is a solution."];
  const [symbol, cell] = [replay.grid.symbols[step.value - 1], cellName(replay, step.cell)];
  if (step.kind === "undo") return ["undo", `Nothing more lies this way, so take ${symbol} back from ${cell}.`];
  if (step.kind === "place") {
    const forced = replay.step(replay.position - 2).branches === 1;
    const tag = forced && replay.trace.engine === "propagate" ? "forced" : "place";
    return [tag, forced ? `${cell} must be ${symbol}.` : `Try ${symbol} in ${cell}.`];
  }
  const conflict = replay.conflict(step.cell, step.value);
  if (!conflict) return ["reject", `The pencilmarks rule out ${symbol} in ${cell}.`];
  const where = `${replay.grid.units[conflict.unit].name} has it at ${cellName(replay, conflict.cell)}`;
  return ["reject", `${symbol} cannot go in ${cell}: ${where}.`];
}

/** @param {Replay} replay @returns {[string, string]} The tag of a line of pseudocode, and a sentence. */
function narrate(replay) {
  const step = replay.latest();
  const [tag, sentence] = step ? narrateStep(replay, step) : ["", "The puzzle as given."];
  if (replay.position < replay.length) return [tag, sentence];
  const { cut, verdict } = replay.trace;
  return [tag, `${sentence} ${cut ? "The trace is cut here." : `The search ends; its verdict is "${verdict}".`}`];
}
