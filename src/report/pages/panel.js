// Draws one replay: the tree, the board, the matrix, and in words what the step chose, removed and restored.
/* global html, grouped, restyle, listed, pseudocodeOf, narrate, boardOf, trayOf, linksOf */
/* exported Panel */

/**
 * A row of names, or nothing if there are none.
 * @param {string} label @param {number[]} members @param {(member: number) => [name: string, classes: string]} describe
 */
function chips(label, members, describe, most = 40) {
  if (members.length === 0) return [];
  const shown = members.slice(0, most).map(describe).flatMap(([name, classes]) => [html("span", { class: `chip ${classes}` }, [name]), " "]);
  const rest = members.length > most ? `and ${grouped(members.length - most)} more` : "";
  return [html("p", { "data-label": label }, [html("b", {}, [`${label} `]), ...shown, rest])];
}

/** @param {Replay} replay @param {Scene} scene The options of the item in hand, and what has befallen each. */
function choicesOf({ problem, trace }, { step, state: { level }, now, before }) {
  if (!step || step.kind === "solution" || !level.parent || problem.grid?.clash || (step.kind === "reject" && trace.dances)) return [];
  const looks = new Map(listed(level.past).map(({ option, kind }) => [option, kind === "reject" ? "rejected" : "tried"]));
  if (level.option >= 0) looks.set(level.option, "taken");
  const { grid, options, items } = problem;
  const byValue = grid && !trace.dances && level.item < grid.givens.length;
  const isOffered = (/** @type {number} */ option) => byValue || (level.option >= 0 ? before : now).live[option] || looks.has(option);
  const own = [...options.keys()].filter((option) => isOffered(option) && options[option].items.includes(level.item));
  const nameOf = (/** @type {number} */ option) => (byValue ? grid.symbols[option % grid.size] : options[option].name);
  return chips(`${byValue ? "Values for" : "Options of"} ${items[level.item].name}`, own, (option) => [nameOf(option), looks.get(option) ?? ""]);
}

/** @param {Problem} problem @param {Scene} scene The dance of this step. */
function changesOf({ items, options }, { step, now, before }) {
  const own = step?.kind === "place" || step?.kind === "undo" ? step.subject : -1;
  const itemsGoing = (/** @type {number} */ way) => [...items.keys()].filter((item) => now.covered[item] - before.covered[item] === way);
  const optionsGoing = (/** @type {number} */ way) => [...options.keys()].filter((option) => before.live[option] - now.live[option] === way && option !== own);
  return [
    ...chips("Covers", itemsGoing(1), (item) => [items[item].name, "removed"]),
    ...chips("Uncovers", itemsGoing(-1), (item) => [items[item].name, "restored"]),
    ...chips("Removes", optionsGoing(1), (option) => [options[option].name, "removed"]),
    ...chips("Restores", optionsGoing(-1), (option) => [options[option].name, "restored"]),
  ];
}

class Panel {
  /** @param {Replay} replay @param {TreeView} tree */
  constructor(replay, tree) {
    const { problem, trace } = replay;
    const { grid, tray } = problem;
    const board = grid ? boardOf(problem, grid) : tray && trayOf(problem, tray);
    const links = trace.dances ? linksOf(replay) : null;
    this.replay = replay;
    this.tree = tree;
    this.views = [board, links].flatMap((view) => view ?? []);
    /** The position on show. */
    this.drawn = -1;
    this.phase = html("p", { class: "phase" });
    this.sentence = html("p", { class: "sentence" });
    this.narration = html("div", { class: "narration", "aria-live": "polite", "aria-atomic": "true" }, [html("span", { class: "unseen" }, [trace.engine]), this.phase, this.sentence]);
    this.lists = html("div", { class: "lists", tabindex: 0, role: "group", "aria-label": "What the step does" });
    this.lists.addEventListener("scroll", () => this.markClipping());
    new ResizeObserver(() => this.markClipping()).observe(this.lists);
    this.counters = html("figcaption", { class: "counters" });
    this.code = pseudocodeOf(trace).map(([tag, text]) => ({ tag, line: html("div", {}, [text]) }));

    const code = html("div", { class: "code" }, this.code.map(({ line }) => line));
    const total = `${trace.total.isBound ? "at least " : ""}${grouped(trace.total.nodes)}`;
    const cut = html("p", { class: "cut" }, [`Only the first ${grouped(replay.length)} steps are recorded, of a search that takes ${total} nodes.`]);
    /** What follows the count of nodes. */
    this.outOf = trace.cut ? ` of ${total}` : "";
    const parts = html("div", { class: `parts${board ? "" : " boardless"}${board && links?.isWhole ? " linked" : ""}` }, [
      html("header", {}, [html("h2", {}, [trace.engine]), html("span", { class: "muted" }, [trace.strategy])]),
      html("figure", { class: "growth" }, [tree.element, this.counters, ...(trace.cut ? [cut] : [])]),
      ...(board ? [board.element] : []),
      html("div", { class: "words" }, [this.narration, this.lists]),
      html("div", { class: "side" }, [links?.element ?? code]),
      ...(links ? [code] : []),
    ]);
    this.element = html("section", { class: "card panel" }, [parts]);
  }

  /** @param {number} position */
  draw(position) {
    const { replay } = this;
    const { problem } = replay;
    const own = Math.min(position, replay.length + 1);
    if (own === this.drawn) return;
    this.drawn = own;
    const scene = replay.scene(own);
    this.tree.draw(own);
    for (const view of this.views) view.draw(scene);

    const { phase, tag, sentence } = narrate(replay, scene);
    const isSolved = tag === "solution" || (scene.isOver && replay.answer);
    this.phase.textContent = phase;
    this.sentence.textContent = sentence;
    restyle(this.phase, { phase: true, found: isSolved || scene.state.solutions });
    for (const line of this.code) restyle(line.line, { current: tag !== "" && line.tag === tag });

    const inOrder = isSolved ? [...scene.chosen].sort((a, b) => a - b) : scene.chosen;
    const chosen = chips(isSolved ? "Solution" : "Chosen", problem.grid ? [] : inOrder, (option) => [problem.options[option].name, isSolved ? "restored" : "taken"], isSolved ? Infinity : 40);
    this.lists.replaceChildren(...choicesOf(replay, scene), ...changesOf(problem, scene), ...chosen);
    const { nodes, guesses, deadEnds, solutions } = scene.state;
    const figures = Object.entries({ nodes, guesses, "dead ends": deadEnds, solutions });
    this.counters.replaceChildren(...figures.map(([name, count]) => html("span", {}, [`${name} `, html("b", {}, [grouped(count)]), name === "nodes" ? this.outOf : ""])));
    this.markClipping();
  }

  /** Many browsers hide their scroll bars, and a list that goes on would then look complete. */
  markClipping() {
    const { scrollHeight, scrollTop, clientHeight } = this.lists;
    this.lists.classList.toggle("clipped", scrollHeight - scrollTop - clientHeight > 4);
  }
}
