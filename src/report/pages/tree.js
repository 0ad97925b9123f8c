// The tree of one recorded search, and the marks that draw it at a given scale. It knows nothing of the page.
/* exported SearchTree */

/**
 * A mark stands for a vertex, and appears at `step`. An edge leads to the vertex from above. A fold stands for `width`
 * columns of vertices from this one on, down to the depth `deepest`.
 * @typedef {{kind: string, vertex: number, step: number, column: number, depth: number, width?: number, deepest?: number}} Mark
 */

/** A "run" is a root: a search that restarts has several. Dead ends and solutions are leaves of their own. */
const VERTEX_KINDS = ["run", "node", "dead", "solution"];

/**
 * Vertices are numbered in the order of their steps, so a subtree is a range: from its root up to `after[root]`.
 * Each leaf has a column to itself, and any other vertex stands over the middle of its leaves.
 */
class SearchTree {
  /** @param {Replay} replay */
  constructor(replay) {
    const table = () => new Int32Array(replay.length + 2);
    this.kinds = new Uint8Array(replay.length + 2);
    this.steps = table();
    this.parents = table();
    this.depths = table();
    this.after = table();
    /** The leaves that come before each vertex. */
    this.firstColumns = table();
    /** The vertex at which the search stands after each step. */
    this.places = table();
    this.size = 0;
    this.width = 0;
    this.height = 0;

    let open = this.begin("run", -1, 0);
    for (let number = 1; number <= replay.length; number++) {
      const { kind, branches } = replay.step(number);
      const leaf = kind === "solution" ? kind : kind === "choose" && branches === 0 ? "dead" : "";
      if (kind === "place") open = this.begin("node", open, number);
      if (kind === "undo") open = this.end(open);
      if (kind === "restart") open = this.begin("run", this.endAll(open), number);
      if (leaf) this.end(this.begin(leaf, open, number));
      this.places[number] = leaf ? this.size - 1 : open;
    }
    this.endAll(open);
    this.firstColumns[this.size] = this.width;
  }

  /** @param {string} kind @param {number} parent @param {number} step */
  begin(kind, parent, step) {
    const vertex = this.size++;
    this.kinds[vertex] = VERTEX_KINDS.indexOf(kind);
    this.steps[vertex] = step;
    this.parents[vertex] = parent;
    this.depths[vertex] = parent < 0 ? 0 : this.depths[parent] + 1;
    this.firstColumns[vertex] = this.width;
    this.height = Math.max(this.height, this.depths[vertex]);
    return vertex;
  }

  /** @param {number} vertex @returns {number} Its parent. */
  end(vertex) {
    this.after[vertex] = this.size;
    if (vertex === this.size - 1) this.width++;
    return this.parents[vertex];
  }

  /** @param {number} vertex */
  endAll(vertex) {
    while (vertex >= 0) vertex = this.end(vertex);
    return vertex;
  }

  /** @param {number} vertex @param {number} end Of a range of whole subtrees. */
  columnsIn(vertex, end = this.after[vertex]) {
    return this.firstColumns[end] - this.firstColumns[vertex];
  }

  /** @param {number} vertex @param {number} end @returns {Mark} */
  markOf(vertex, end = this.after[vertex]) {
    const column = this.firstColumns[vertex] + this.columnsIn(vertex, end) / 2;
    return { kind: VERTEX_KINDS[this.kinds[vertex]], vertex, step: this.steps[vertex], column, depth: this.depths[vertex] };
  }

  /** @param {number} vertex @returns {Mark[]} From there up to the root. */
  pathFrom(vertex) {
    const path = [];
    for (; vertex >= 0; vertex = this.parents[vertex]) path.push(this.markOf(vertex));
    return path;
  }

  /** @param {number} vertex @param {1 | -1} way @returns {number} The nearest vertex at the same depth, or itself. */
  beside(vertex, way) {
    for (let other = vertex + way; other >= 0 && other < this.size; other += way) if (this.depths[other] === this.depths[vertex]) return other;
    return vertex;
  }

  /** @param {number} first @param {number} end @returns {Mark[]} The fold, with its deepest dead end and its first solution. */
  fold(first, end) {
    let [deepest, dead, solution] = [0, -1, -1];
    for (let vertex = end - 1; vertex >= first; vertex--) {
      const [kind, depth] = [VERTEX_KINDS[this.kinds[vertex]], this.depths[vertex]];
      deepest = Math.max(deepest, depth);
      if (kind === "dead" && (dead < 0 || depth >= this.depths[dead])) dead = vertex;
      if (kind === "solution") solution = vertex;
    }
    const whole = { ...this.markOf(first, end), kind: "fold", step: this.steps[end - 1], width: this.columnsIn(first, end), deepest };
    return [whole, ...[dead, solution].filter((leaf) => leaf >= 0).map((leaf) => this.markOf(leaf))];
  }

  /**
   * The marks between two columns. Siblings that together have fewer columns than `narrowest` make one fold, so the number
   * of marks depends on the size of the picture and not on that of the search.
   * @param {number} left @param {number} right @param {number} narrowest
   */
  marks(left, right, narrowest) {
    /** @type {Mark[]} */
    const marks = [];
    for (let vertex = 0; vertex < this.size; ) {
      let end = this.after[vertex];
      while (end < this.size && this.parents[end] === this.parents[vertex] && this.columnsIn(vertex, this.after[end]) < narrowest) end = this.after[end];
      const isFolded = this.columnsIn(vertex, end) > 1 && this.columnsIn(vertex, end) < narrowest;
      const isInView = this.firstColumns[end] > left && this.firstColumns[vertex] < right;
      marks.push({ ...this.markOf(vertex, end), kind: "edge" });
      if (isInView) marks.push(...(isFolded ? this.fold(vertex, end) : [this.markOf(vertex)]));
      vertex = isInView && !isFolded ? vertex + 1 : end;
    }
    return marks;
  }
}
