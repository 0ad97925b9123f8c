// The state of one search at any step, from its recorded events. It knows nothing of the page.
/* exported Replay, listed */

/**
 * An event is three numbers: its kind, its subject and its branches. `total` takes in what was not recorded.
 * @typedef {{engine: string, strategy: string, dances: boolean, verdict: string, ending: string, cut: boolean, events: number[],
 *            total: {nodes: number, solutions: string, endsAtFirst: boolean, isBound: boolean}}} Trace
 * @typedef {{kind: string, subject: number, branches: number}} Step
 *
 * Levels and their lists never change, so states share them. A level is in one branch: `option`, or `closed`, which is to
 * give its item no further option. `past` has the options that it has left behind, and `dropped` those that looking ahead
 * has ruled out in this branch. The root has no item.
 * @typedef {{option: number, kind: string, next: List} | null} List
 * @typedef {{parent: Level | null, item: number, branches: number, entered: number, option: number, closed: boolean,
 *            past: List, dropped: List}} Level
 * @typedef {{level: Level, inBranch: boolean, nodes: number, guesses: number, deadEnds: number, solutions: number}} State
 */

const EVENT_KINDS = ["choose", "reject", "place", "undo", "solution", "restart"];
const STEPS_BETWEEN_CHECKPOINTS = 512;

/** @param {List} list */
function listed(list) {
  const entries = [];
  for (; list; list = list.next) entries.push(list);
  return entries;
}

/** @param {Level | null} parent @param {number} item @param {number} branches @returns {Level} */
function newLevel(parent, item, branches) {
  return { parent, item, branches, entered: 0, option: -1, closed: false, past: null, dropped: null };
}

/** @param {Level} level @param {(level: Level) => boolean} isWanted */
function climb(level, isWanted) {
  while (level.parent && !isWanted(level)) level = level.parent;
  return level;
}

class Replay {
  /** @param {Problem} problem @param {Trace} trace @param {number[] | null} answer Found by some other search. */
  constructor(problem, trace, answer) {
    this.problem = problem;
    this.trace = trace;
    this.length = trace.events.length / 3;
    /** @type {State[]} */
    this.checkpoints = [{ level: newLevel(null, -1, 0), inBranch: true, nodes: 0, guesses: 0, deadEnds: 0, solutions: 0 }];
    /** @type {number[]} The steps that find one. */
    this.solutions = [];
    for (let step = 1; step <= this.length; step++) if (this.step(step).kind === "solution") this.solutions.push(step);
    this.answer = this.solutions.length > 0 ? this.decisions(this.stateAt(this.solutions[0])).chosen : answer;
  }

  /** @param {number} number From 1. @returns {Step} */
  step(number) {
    const { events } = this.trace;
    return { kind: EVENT_KINDS[events[3 * number - 3]], subject: events[3 * number - 2], branches: events[3 * number - 1] };
  }

  /** @param {number} steps */
  stateAt(steps) {
    const nearest = Math.min(Math.floor(steps / STEPS_BETWEEN_CHECKPOINTS), this.checkpoints.length - 1);
    let state = this.checkpoints[nearest];
    for (let number = nearest * STEPS_BETWEEN_CHECKPOINTS + 1; number <= steps; number++) {
      state = this.after(state, this.step(number));
      if (number === this.checkpoints.length * STEPS_BETWEEN_CHECKPOINTS) this.checkpoints.push(state);
    }
    return state;
  }

  /** @param {State} state @param {Step} step @returns {State} */
  after(state, { kind, subject, branches }) {
    const nextBranch = () => {
      const level = climb(state.level, ({ entered, branches }) => entered < branches);
      return { ...level, entered: level.entered + 1, dropped: null };
    };
    const leave = (/** @type {Level} */ level) => ({ ...level, option: -1, dropped: null, past: { option: subject, kind, next: level.past } });
    if (kind === "place") return { ...state, level: { ...nextBranch(), option: subject }, inBranch: true, nodes: state.nodes + 1 };
    if (kind === "restart") return { ...state, level: newLevel(null, -1, 0), inBranch: true };
    if (kind === "undo") {
      const level = leave(climb(state.level, ({ option }) => option === subject));
      return { ...state, level, inBranch: false };
    }
    if (kind === "reject" && !this.trace.dances) {
      const [cell] = this.problem.options[subject].items;
      return { ...state, level: leave(climb(state.level, ({ item }) => item === cell)) };
    }
    // The branch that closes an item has no event of its own.
    const level = state.inBranch ? state.level : { ...nextBranch(), closed: true };
    if (kind === "reject") return { ...state, level: { ...level, dropped: { option: subject, kind, next: level.dropped } }, inBranch: true };
    if (kind === "solution") return { ...state, level, inBranch: false, solutions: state.solutions + 1 };
    const [guesses, deadEnds] = [state.guesses + Number(branches > 1), state.deadEnds + Number(branches === 0)];
    return { ...state, level: newLevel(level, subject, branches), inBranch: false, guesses, deadEnds };
  }

  /** @param {State} state @returns {Decisions} A branch rules out those before it, so that no solution is met twice. */
  decisions(state) {
    /** @type {Decisions} */
    const decisions = { chosen: [], excluded: [], closed: [] };
    for (let level = /** @type {Level | null} */ (state.level); level; level = level.parent) {
      if (level.option >= 0) decisions.chosen.push(level.option);
      if (level.closed) decisions.closed.push(level.item);
      const past = level.option >= 0 || level.closed ? listed(level.past) : [];
      for (const { option } of [...past, ...listed(level.dropped)]) decisions.excluded.push(option);
    }
    decisions.chosen.reverse();
    return decisions;
  }

  /** @param {State} state What was left of the problem when the item in hand was chosen. */
  residueAtChoice(state) {
    const { parent, item, branches } = state.level;
    return this.problem.residue(this.decisions({ ...state, level: newLevel(parent, item, branches) }));
  }

  /**
   * All that is drawn or said of one position. Beyond the last step it is the answer.
   * `item` is the one that the step chooses, and `option` the one that it places, undoes or rejects; or else they are -1.
   * @typedef {{step: Step | null, item: number, option: number, isOver: boolean, state: State, chosen: number[], now: Residue, before: Residue}} Scene
   * @param {number} position @returns {Scene}
   */
  scene(position) {
    const isOver = position > this.length;
    const state = this.stateAt(Math.min(position, this.length));
    const decisions = isOver ? { chosen: this.answer ?? [], excluded: [], closed: [] } : this.decisions(state);
    const now = this.problem.residue(decisions);
    const step = isOver || position === 0 ? null : this.step(position);
    const before = step && this.trace.dances ? this.problem.residue(this.decisions(this.stateAt(position - 1))) : now;
    const item = step?.kind === "choose" ? step.subject : -1;
    const option = step && ["place", "undo", "reject"].includes(step.kind) ? step.subject : -1;
    return { step, item, option, isOver, state, chosen: decisions.chosen, now, before };
  }
}
