// Words for each step of a replay. Whatever a sentence claims is read from the state, not assumed of the engine.
/* global grouped, counted */
/* exported partsOf, pseudocodeOf, narrate */

/** @typedef {[tag: string, text: string]} Tagged The tag names a line of pseudocode. */

/** @param {string} engine `rule` has those of its modifiers that bear on the choice of an item. */
function partsOf(engine) {
  const [name, ...modifiers] = engine.split("+");
  return { name, modifiers, rule: modifiers.filter((modifier) => !["look", "restarts", "belief"].includes(modifier)).join("+") };
}

/** @param {Trace} trace @returns {Tagged[]} */
function pseudocodeOf({ engine, dances }) {
  const { name, modifiers, rule } = partsOf(engine);
  /** @type {(condition: boolean, ...lines: Tagged[]) => Tagged[]} */
  const onlyIf = (condition, ...lines) => (condition ? lines : []);
  if (dances) {
    return [
      ["solution", "if every item is covered: report"],
      ...onlyIf(modifiers.includes("look"), ["reject", "drop the options that cannot last"]),
      ["choose", rule ? `take an item by the rule "${rule}"` : "take the item with the fewest options"],
      ["dead", "if it has none: go back"],
      ...onlyIf(modifiers.includes("restarts"), ["restart", "after many dead ends: start again"]),
      ["", modifiers.includes("belief") ? "for each option, likeliest first:" : "for each of its options:"],
      ["place", "  cover the option's items; search on"],
      ["undo", "  uncover them"],
    ];
  }
  return [
    ...onlyIf(name === "propagate", ["single", "while there is a single:"], ["forced", "  place it"], ["dead", "at a dead end: go back"]),
    ["solution", "if no cell is empty: report"],
    ["choose", name === "naive" ? "take the first empty cell" : "take a cell with few candidates"],
    ["", "for each value:"],
    ["reject", "  if it is ruled out: skip it"],
    ["place", "  place it; search on"],
    ["undo", "  take it back"],
  ];
}

/** @param {Replay} replay @param {Scene} scene @returns {Tagged} */
function narrateChosenItem({ problem, trace }, { state: { level }, now }) {
  const { item, branches } = level;
  const name = (/** @type {number} */ which) => `“${problem.items[which].name}”`;
  const closing = level.parent?.closed ? `${name(level.parent.item)} has been used enough, and is closed. ` : "";
  const options = counted(now.sizes[item], "option");
  const needed = problem.items[item].lower - now.uses[item];
  if (branches === 0)
    return ["dead", `${closing}The item ${name(item)} ${needed > 1 ? `needs ${needed} more uses but ` : ""}has ${options} left: a dead end.`];

  const open = problem.openItems(now);
  const smallest = open.reduce((best, other) => (problem.branches(now, other) < problem.branches(now, best) ? other : best));
  const fewest = problem.branches(now, smallest);
  const which = trace.engine.includes("+first") && item === open[0] ? "the first open item," : "the item";
  const has = branches === now.sizes[item] ? options : `${options}, which make ${counted(branches, "branch", "branches")}`;
  const others = fewest < branches ? `, although ${name(smallest)} has ${fewest === 0 ? "none" : `only ${fewest}`}` : "";
  const rank = others || (open.length > 1 ? `; none of the ${grouped(open.length)} open items has fewer` : "; no other is open");
  return ["choose", `${closing}Take ${which} ${name(item)}. It has ${has}${rank}.`];
}

/** @param {Replay} replay @param {Scene} scene @param {Grid} grid @returns {Tagged} */
function narrateChosenCell({ problem, trace: { engine } }, { state: { level: { item, branches } }, now }, grid) {
  const { name } = problem.items[item];
  const choices = counted(branches, item < grid.givens.length ? "candidate" : "place");
  if (engine === "naive") return ["choose", `The first empty cell is ${name}.`];
  const infers = engine === "propagate";
  if (branches === 0) return [infers ? "dead" : "choose", `${name} has ${choices}: a dead end.`];
  if (branches === 1) return infers ? ["single", `${name} has just ${choices}.`] : ["choose", `${name} has just ${choices}, so look no further.`];
  const isLeast = grid.givens.every((_, cell) => now.covered[cell] || now.sizes[cell] >= branches);
  return ["choose", `${name} has ${choices}${isLeast ? ", and no cell has fewer" : ""}.`];
}

/** @param {Replay} replay @param {Scene} scene @param {Step} step @param {Grid} grid @returns {Tagged} */
function narrateValue({ problem, trace }, { state: { level }, chosen }, { kind, subject }, { size, symbols, allowed }) {
  const cellOf = (/** @type {number} */ option) => problem.items[Math.floor(option / size)].name;
  const [symbol, cell] = [symbols[subject % size], cellOf(subject)];
  if (kind === "undo") return ["undo", `Nothing more lies this way, so take ${symbol} back from ${cell}.`];
  if (kind === "place" && level.branches > 1) return ["place", `Try ${symbol} in ${cell}: choice ${level.entered} of ${level.branches}.`];
  if (kind === "place") return [trace.engine === "propagate" ? "forced" : "place", `As things stand, ${cell} must be ${symbol}.`];
  const clash = problem.rivalOf(chosen, subject);
  const isMarked = Math.floor(allowed[Math.floor(subject / size)] / 2 ** (subject % size)) % 2 === 1;
  if (!clash) return ["reject", `${isMarked ? "A constraint rules" : "The pencilmarks rule"} out ${symbol} in ${cell}.`];
  return ["reject", `${symbol} cannot go in ${cell}: ${problem.items[clash.item].unit?.name} has it at ${cellOf(clash.rival)}.`];
}

/** @param {Replay} replay @param {Scene} scene @param {Step} step @returns {Tagged} */
function narrateStep(replay, scene, step) {
  const { problem, trace } = replay;
  const { level, solutions } = scene.state;
  if (step.kind === "restart") return ["restart", "This run has met too many dead ends. Start again, and break ties differently."];
  if (step.kind === "solution") {
    const which = ["a solution", "a second solution"][solutions - 1] ?? `solution ${grouped(solutions)}`;
    return ["solution", `${problem.grid ? "Every cell is filled" : "Every primary item is covered"}: this is ${which}.`];
  }
  if (step.kind === "choose") return problem.grid && !trace.dances ? narrateChosenCell(replay, scene, problem.grid) : narrateChosenItem(replay, scene);
  const option = `“${problem.options[step.subject].name}”`;
  if (step.kind === "reject" && trace.dances) return ["reject", `Looking ahead, drop ${option}: it agrees with no option of some open item.`];
  if (problem.grid && step.subject < problem.grid.givens.length * problem.grid.size) return narrateValue(replay, scene, step, problem.grid);
  if (step.kind === "undo") return ["undo", `Nothing more lies this way, so take back the option ${option}.`];
  if (level.branches === 1) return ["place", `There is no other way, so choose the option ${option}.`];
  return ["place", `Try the option ${option}: choice ${level.entered} of ${level.branches} for “${problem.items[level.item].name}”.`];
}

/** @param {Replay} replay */
function narrateEnd({ trace: { cut, ending, verdict }, length, solutions, answer }) {
  const found = counted(solutions.length, "solution");
  const shown = solutions.length > 1 ? " This is the first." : solutions.length > 0 ? " Here it is." : answer ? " This one comes from a search that was not recorded." : "";
  if (cut) return `The trace is cut at ${grouped(length)} steps, with ${found} so far.${shown}`;
  if (ending === "budget") return `The budget ran out, and the search was stopped with ${found} so far.${shown}`;
  if (ending === "interrupted") return `The search was interrupted, with ${found} so far.${shown}`;
  if (verdict === "solved") return "The search stops at its first solution, without looking for another.";
  if (verdict === "unique") return "The search is over. It found no second solution, so this is the only one.";
  if (verdict === "none") return "The search is over: there is no solution.";
  return ending === "limit" ? `The search stops at a second solution, which shows that there are several.${shown}` : `The search is over: there are ${found}.${shown}`;
}

/** @param {Replay} replay @param {Scene} scene @returns {{phase: string, tag: string, sentence: string}} */
function narrate(replay, scene) {
  const { grid, items, options } = replay.problem;
  const { solutions } = scene.state;
  if (grid?.clash) return { phase: "No solution", tag: "", sentence: grid.clash.words };
  if (scene.isOver) return { phase: replay.answer ? "The answer" : replay.trace.verdict === "none" ? "No solution" : "No answer yet", tag: "", sentence: narrateEnd(replay) };
  const start = grid ? "The puzzle as given." : `The problem has ${counted(items.length, "item")} and ${counted(options.length, "option")}.`;
  const [tag, sentence] = scene.step ? narrateStep(replay, scene, scene.step) : ["", start];
  const sought = ["Looking for a solution", "One solution found; looking for a second"][solutions] ?? `${grouped(solutions)} solutions found; looking for another`;
  return { phase: tag === "solution" ? "Solved" : sought, tag, sentence };
}
