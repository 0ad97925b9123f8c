// The trace page: one set of controls moves every engine's replay to the same step.
/* global byId, pageData, grouped, Replay, Panel */

class Player {
  /** @param {Panel[]} panels */
  constructor(panels) {
    this.panels = panels;
    this.length = Math.max(...panels.map((panel) => panel.replay.length));
    /** Fractional while playing slowly. */
    this.position = 0;
    /** The pending animation frame, or 0 when paused. */
    this.frame = 0;
    this.scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    this.scrubber.max = String(this.length);
    this.draw();
  }

  draw() {
    const step = Math.floor(this.position);
    for (const panel of this.panels) {
      panel.replay.seek(step);
      panel.draw();
    }
    this.scrubber.value = String(step);
    byId("position").textContent = `${grouped(step)} of ${grouped(this.length)}`;
  }

  /** @param {number} position */
  moveTo(position) {
    const before = Math.floor(this.position);
    this.position = Math.min(Math.max(position, 0), this.length);
    if (Math.floor(this.position) !== before) this.draw();
  }

  /** @param {number} steps */
  pauseAndMove(steps) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = "Play";
    this.moveTo(Math.floor(this.position) + steps);
  }

  toggle() {
    if (this.frame !== 0) return this.pauseAndMove(0);
    if (this.position === this.length) this.moveTo(0);
    byId("play").textContent = "Pause";
    let last = performance.now();
    const advance = () => {
      // A hidden tab gets no frames, and should not leap ahead when it returns.
      const seconds = Math.min(performance.now() - last, 250) / 1000;
      last = performance.now();
      this.moveTo(this.position + seconds * Number(this.speed.value));
      if (this.position === this.length) this.pauseAndMove(0);
      else this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + notches, 0), this.speed.length - 1);
  }
}

/** @param {Player} player */
function connectControls(player) {
  const moves = { start: -Infinity, back: -1, forward: 1, end: Infinity };
  for (const [id, steps] of Object.entries(moves)) byId(id).addEventListener("click", () => player.pauseAndMove(steps));
  byId("play").addEventListener("click", () => player.toggle());
  player.scrubber.addEventListener("input", () => player.moveTo(player.scrubber.valueAsNumber));

  document.addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? 100 : 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => player.toggle(),
      ArrowLeft: () => player.pauseAndMove(-stride),
      ArrowRight: () => player.pauseAndMove(stride),
      Home: () => player.pauseAndMove(-Infinity),
      End: () => player.pauseAndMove(Infinity),
      "+": () => player.changeSpeed(1),
      "=": () => player.changeSpeed(1),
      "-": () => player.changeSpeed(-1),
    };
    if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}

const recording = /** @type {{grid: Grid, traces: Trace[]}} */ (pageData());
const panels = recording.traces.map((trace) => new Panel(new Replay(recording.grid, trace)));
byId("panels").append(...panels.map((panel) => panel.element));
connectControls(new Player(panels));
