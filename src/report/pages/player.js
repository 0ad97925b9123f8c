// Moves every engine's replay to the same step, by hand or by the clock.
/* global byId, grouped */
/* exported Player */

const PAUSE_AT_A_SOLUTION = 1500;

class Player {
  /** @param {() => void} onProgress Called about once a second while it plays, and when it lingers or ends. @param {() => void} onMove */
  constructor(onProgress, onMove = () => {}) {
    this.onProgress = onProgress;
    this.onMove = onMove;
    /** @type {Panel[]} */
    this.panels = [];
    /** One beyond the longest trace, where every panel shows its answer. */
    this.end = 0;
    /** @type {number[]} The steps at which some engine finds one. */
    this.solutions = [];
    /** @type {number[]} Playing lingers on each engine's first two solutions. */
    this.landmarks = [];
    /** Fractional while playing slowly. */
    this.position = 0;
    /** The pending animation frame, or 0 when paused. */
    this.frame = 0;
    this.scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  }

  /** @param {Panel[]} panels */
  load(panels) {
    this.panels = panels;
    this.end = Math.max(...panels.map(({ replay }) => replay.length)) + 1;
    this.solutions = panels.flatMap(({ replay }) => replay.solutions).sort((a, b) => a - b);
    this.landmarks = panels.flatMap(({ replay }) => replay.solutions.slice(0, 2)).sort((a, b) => a - b);
    this.scrubber.max = String(this.end);
    // Room for the longest text, so that the slider keeps its place.
    byId("position").style.minWidth = `${2 * grouped(this.end).length + 6.5}ch`;
    this.pauseAt(0);
  }

  get step() {
    return Math.floor(this.position);
  }

  /** On a narrow screen, the panel that has it may be out of view. */
  showNextSolution() {
    this.pauseAt(this.solutions.find((step) => step > this.step) ?? this.solutions[0] ?? this.step);
    this.panels.find(({ replay }) => replay.solutions.includes(this.step))?.narration.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.min(Math.max(position, 0), this.end);
    for (const panel of this.panels) panel.draw(this.step);
    const where = this.step === this.end ? "the end" : `step ${grouped(this.step)} of ${grouped(this.end - 1)}`;
    this.scrubber.value = String(this.step);
    this.scrubber.ariaValueText = byId("position").textContent = where;
    document.body.classList.toggle("ended", this.step === this.end);
    this.onMove();
  }

  /** @param {number} position */
  pauseAt(position) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.showPlaying(false);
    this.moveTo(position);
  }

  /** @param {boolean} playing A screen reader waits for the pause, or it would fall ever further behind. */
  showPlaying(playing) {
    byId("play").textContent = playing ? "Pause" : "Play";
    for (const panel of this.panels) panel.narration.ariaBusy = String(playing);
  }

  toggle() {
    if (this.frame !== 0) return this.pauseAt(this.step);
    if (this.position === this.end) this.moveTo(0);
    this.showPlaying(true);
    let last = performance.now();
    const advance = () => {
      this.frame = requestAnimationFrame(advance);
      const now = performance.now();
      if (now < last) return;
      // Gathering speed in proportion to the step gets through any trace in about a minute.
      const rate = Number(this.speed.value) || Math.max(2, this.position / 5);
      // A hidden tab gets no frames, and should not leap ahead when it returns.
      const target = this.position + (rate * Math.min(now - last, 250)) / 1000;
      const landmark = this.landmarks.find((step) => step > this.position && step <= target);
      this.moveTo(landmark ?? target);
      if (this.position === this.end) this.pauseAt(this.end);
      if (landmark || this.frame === 0 || Math.floor(now / 1000) !== Math.floor(last / 1000)) this.onProgress();
      last = now + (landmark ? PAUSE_AT_A_SOLUTION : 0);
    };
    advance();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + notches, 0), this.speed.length - 1);
  }
}
