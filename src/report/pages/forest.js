// Draws the trees of a recording, all to one scale. What is still to come is faint, and a click anywhere goes to that step.
/* global html, svg, SearchTree */
/* exported Forest */

/** In pixels. Columns and levels are at most `roomy` apart, and under zoom at least `magnified`. Below `fold`, a subtree is folded. */
const TREE = { margin: 7, roomy: 28, magnified: 11, crowded: 8, fold: 6 };
/** From the bottom of the picture to its top. */
const TREE_LAYERS = ["fold", "edge", "node", "run", "dead", "solution"];

/** @typedef {{column: number, depth: number}} Spot A place in a tree, or a measure in each of its two directions. */

class TreeView {
  /** @param {Replay} replay @param {Forest} forest */
  constructor(replay, forest) {
    this.forest = forest;
    this.tree = new SearchTree(replay);
    this.lastStep = replay.length;
    this.step = 0;
    /** @type {Spot} At the top left of the picture. */
    this.corner = { column: 0, depth: 0 };
    /** @type {(Mark & {outline: string})[]} */
    this.marks = [];
    const layers = () => TREE_LAYERS.map((kind) => svg("path", { class: kind }));
    this.whole = layers();
    this.grown = layers();
    this.path = svg("polyline", { class: "path" });
    this.cursor = svg("circle", { class: "cursor", r: 5 });
    const picture = svg("svg", { "aria-hidden": "true" }, [svg("g", { class: "whole" }, this.whole), this.path, svg("g", { class: "grown" }, this.grown), this.cursor]);
    const label = `The search tree of ${replay.trace.engine}. The arrow keys move through it.`;
    this.element = html("div", { class: "tree", tabindex: 0, role: "application", "aria-label": label }, [picture]);
    this.element.addEventListener("click", (event) => this.goToNearest(event));
    this.element.addEventListener("keydown", (event) => this.walk(event));
    // A click leaves the focus where it was, so that the arrow keys go on stepping.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {Spot} spot @returns {[number, number]} */
  pointOf({ column, depth }) {
    const { scale } = this.forest;
    const rounded = (/** @type {number} */ pixels) => Math.round((TREE.margin + pixels) * 10) / 10;
    return [rounded((column - this.corner.column) * scale.column), rounded((depth - this.corner.depth) * scale.depth)];
  }

  /** @param {Mark} mark As part of a path. A dot is a line of no length, with round ends. */
  outlineOf(mark) {
    const { kind, vertex, column, depth, width = 0, deepest = 0 } = mark;
    const here = `M${this.pointOf(mark)}`;
    if (kind === "edge") return depth === 0 ? "" : `${here}L${this.pointOf(this.tree.markOf(this.tree.parents[vertex]))}`;
    if (kind === "fold") return `${here}L${[-0.5, 0.5].map((side) => this.pointOf({ column: column + side * width, depth: deepest })).join("L")}z`;
    return kind === "node" && Math.min(this.forest.scale.column, this.forest.scale.depth) < TREE.crowded ? "" : `${here}h0`;
  }

  /** @param {Element[]} layers @param {number} step */
  paint(layers, step) {
    const shown = this.marks.filter((mark) => mark.step <= step);
    TREE_LAYERS.forEach((kind, i) => layers[i].setAttribute("d", shown.filter((mark) => mark.kind === kind).map((mark) => mark.outline).join("")));
  }

  /** Centres the tree or, if it is larger than the picture, the place where the search stands. */
  layOut() {
    const { tree, forest: { room, scale } } = this;
    const here = tree.markOf(tree.places[this.step]);
    const around = (/** @type {number} */ middle, /** @type {number} */ shown, /** @type {number} */ all) => Math.max(Math.min(middle - shown / 2, all - shown), 0);
    const column = tree.width < room.column ? (tree.width - room.column) / 2 : around(here.column, room.column, tree.width);
    this.corner = { column, depth: around(here.depth, room.depth, tree.height) };
    this.marks = tree.marks(column, column + room.column, TREE.fold / scale.column).map((mark) => ({ ...mark, outline: this.outlineOf(mark) }));
    this.paint(this.whole, Infinity);
  }

  /** @param {number} step */
  draw(step) {
    this.step = Math.min(step, this.lastStep);
    const path = this.tree.pathFrom(this.tree.places[this.step]);
    const isBeyond = (/** @type {keyof Spot} */ way) => path[0][way] < this.corner[way] || path[0][way] > this.corner[way] + this.forest.room[way];
    if (this.forest.isMagnified && (isBeyond("column") || isBeyond("depth"))) this.layOut();
    this.paint(this.grown, this.step);
    this.path.setAttribute("points", path.map((mark) => this.pointOf(mark)).join(" "));
    this.cursor.setAttribute("transform", `translate(${this.pointOf(path[0])})`);
  }

  /** @param {MouseEvent} event A solution wins over the vertices that its dot hides. */
  goToNearest({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const distanceTo = (/** @type {Mark} */ mark) => {
      const [x, y] = this.pointOf(mark);
      return Math.hypot(left + x - clientX, top + y - clientY) - (mark.kind === "solution" ? 4 : 0);
    };
    const nearest = this.marks.reduce((best, mark) => (distanceTo(mark) < distanceTo(best) ? mark : best));
    this.forest.goTo(this.tree.steps[nearest.vertex]);
  }

  /** @param {KeyboardEvent} event */
  walk(event) {
    const { tree } = this;
    const vertex = tree.places[this.step];
    /** @type {Record<string, () => number>} */
    const targets = {
      ArrowUp: () => (tree.parents[vertex] < 0 ? vertex : tree.parents[vertex]),
      ArrowDown: () => Math.min(vertex + 1, tree.after[vertex] - 1),
      ArrowLeft: () => tree.beside(vertex, -1),
      ArrowRight: () => tree.beside(vertex, 1),
    };
    if (!(event.key in targets) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.forest.goTo(tree.steps[targets[event.key]()]);
  }
}

class Forest {
  /** @param {Replay[]} replays @param {(step: number) => void} goTo */
  constructor(replays, goTo) {
    this.goTo = goTo;
    this.views = replays.map((replay) => new TreeView(replay, this));
    this.isMagnified = false;
    /** @type {Spot} The pixels of a column, and of a level. */
    this.scale = { column: 1, depth: 1 };
    /** @type {Spot} How many of each fit in a picture. */
    this.room = { column: Infinity, depth: Infinity };
    new ResizeObserver(() => this.rescale()).observe(this.views[0].element);
  }

  /** The scale is the one at which the widest tree and the deepest just fit, unless they are magnified. */
  rescale() {
    const { clientWidth, clientHeight } = this.views[0].element;
    if (clientWidth === 0) return;
    const [width, height] = [clientWidth - 2 * TREE.margin, clientHeight - 2 * TREE.margin];
    const spacing = (/** @type {number[]} */ fitting) => Math.max(Math.min(TREE.roomy, ...fitting), this.isMagnified ? TREE.magnified : 0);
    this.scale = { column: spacing(this.views.map(({ tree }) => width / tree.width)), depth: spacing(this.views.map(({ tree }) => height / tree.height)) };
    this.room = { column: width / this.scale.column, depth: height / this.scale.depth };
    for (const view of this.views) {
      view.element.classList.toggle("crowded", this.scale.column < TREE.crowded);
      view.layOut();
      view.draw(view.step);
    }
  }

  /** @param {boolean} isMagnified */
  magnify(isMagnified) {
    this.isMagnified = isMagnified;
    this.rescale();
  }
}
