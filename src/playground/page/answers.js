// What is known so far of one question: its verdict, its count, and the solutions to step through.
/* global html, byId, grouped, gridPicture, constraintsInWords, trayPicture, keyOfPieces, Job */
/* exported Answers */

/**
 * `ifNone` is worth saying only if there is no solution. `isWholeText` says that the text holds no more than the grid.
 * @typedef {{warnings: string[], grid?: Grid, clashing?: number[], isWholeText?: boolean, ifNone?: string, tray?: Tray}} Description
 * @typedef {{values?: number[], placements?: Placement[], text?: string}} Solution
 */

class Answers {
  /** @param {Question} question @param {number} wanted The solution to show, from 0. @param {() => void} onChange */
  constructor(question, wanted, onChange) {
    this.question = question;
    this.wanted = wanted;
    this.onChange = onChange;
    /** @type {Description | null} */
    this.subject = null;
    this.fault = "";
    /** @type {bigint | null} */
    this.count = null;
    /** As JSON. A search with a higher limit may take another path, so its solutions are told from these by value. */
    this.found = /** @type {Set<string>} */ (new Set());
    /** Two settle the verdict. */
    this.limit = 2;
    this.solver = new Job((type, json) => this.receive(type, json));
    this.lister = new Job((type, json) => this.receive(type, json));
    this.solver.start({ ...question, job: "solve", limit: this.limit });
  }

  get isRunning() {
    return this.solver.isRunning || this.lister.isRunning;
  }

  get isComplete() {
    return this.count !== null && this.count <= this.found.size;
  }

  /** From 0. */
  get shown() {
    return Math.min(this.wanted, this.found.size - 1);
  }

  /** @type {Receiver} */
  receive(type, json) {
    if (type === "subject") this.subject = JSON.parse(json);
    if (type === "solution") this.found.add(json);
    if (type === "count") this.count = BigInt(JSON.parse(json));
    if (type === "fault") this.fault = JSON.parse(json);
    this.seek(this.wanted);
  }

  /** @param {number} wanted If it has not been found, a longer listing begins. */
  seek(wanted) {
    this.wanted = this.isComplete ? Math.min(wanted, Math.max(this.found.size - 1, 0)) : wanted;
    const mayHaveMore = this.found.size >= this.limit && !this.isComplete && !this.lister.isRunning;
    if (wanted >= this.found.size && mayHaveMore) {
      this.limit *= 4;
      this.lister.start({ ...this.question, job: "list", limit: this.limit });
    }
    this.onChange();
  }

  /** @param {1 | -1} way */
  step(way) {
    const next = this.shown + way;
    if (next >= 0 && !(this.isComplete && next === this.found.size)) this.seek(next);
  }

  stop() {
    this.solver.stop();
    this.lister.stop();
    this.wanted = Math.max(this.shown, 0);
    this.limit = Math.max(this.found.size, 2);
  }

  /** @returns {[verdict: string, count: string]} */
  inWords() {
    const { count, found, isRunning, fault } = this;
    const classes = this.question.kind === "packing" && this.question.distinct ? ", rotations and reflections aside" : "";
    if (count === 0n) return ["No solution", ""];
    if (count === 1n) return ["One solution", `There is no other${classes}.`];
    if (count !== null) return ["Several solutions", `There are exactly ${count.toLocaleString("en-US")}${classes}.`];
    if (found.size > 1) return ["Several solutions", this.solver.isRunning ? "Counting them…" : "The count was stopped."];
    if (found.size === 1) return ["A solution", isRunning ? "Looking for another…" : "The search for another was stopped."];
    if (fault) return ["No answer", "See the message under the puzzle."];
    return isRunning ? ["Solving…", ""] : ["Stopped", "No solution was found so far."];
  }

  /** @param {string | undefined} json Of a solution. Without one, a packing shows its board. */
  pictureOf(json) {
    const { grid, tray } = this.subject ?? {};
    const { values, placements = [], text } = /** @type {Solution} */ (JSON.parse(json ?? "{}"));
    if (grid && values) return [gridPicture(grid, values), html("p", { class: "muted" }, [constraintsInWords(grid).join(" ")])];
    if (tray) return [trayPicture(tray, placements), keyOfPieces(tray)];
    return text === undefined ? [] : [html("pre", { tabindex: 0 }, [text || "No option is needed."])];
  }

  /** What is doubtful about the text, short of a fault. */
  get warnings() {
    return [...(this.subject?.warnings ?? []), (this.count === 0n && this.subject?.ifNone) || []].flat().join("\n");
  }

  /** @param {Choices} choices */
  draw(choices) {
    const { shown } = this;
    const say = (/** @type {string} */ id, /** @type {string} */ text) => {
      if (byId(id).textContent !== text) byId(id).textContent = text; // Or a screen reader would say it again.
    };
    const [verdict, howMany] = this.inWords();
    say("verdict", verdict);
    say("count", howMany);
    say("fault", choices.reword(this.fault));
    say("warnings", choices.reword(this.warnings));
    const isLast = shown === this.found.size - 1;
    say("which", `Solution ${grouped(shown + 1)}${this.wanted > shown && this.lister.isRunning ? "; finding more…" : ""}`);
    byId("stepper").hidden = this.found.size < 2;
    byId("previous").setAttribute("aria-disabled", String(shown === 0));
    byId("next").setAttribute("aria-disabled", String(isLast && this.isComplete));
    byId("picture").replaceChildren(...this.pictureOf([...this.found][shown]));
  }
}
