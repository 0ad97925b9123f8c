// Ties the markup of replay.html to a player, and shows recordings in it.
/* global html, byId, closingSentences, Problem, Replay, Panel, Forest */
/* exported connectControls, showRecording */

/** @typedef {Subject & Origin & {comment?: string, traces: Trace[], answer: number[] | null}} Recording */

/** @param {KeyboardEvent} event Whether the element that has the focus needs this key for itself. */
function isForTheFocus({ key, target, defaultPrevented }) {
  if (defaultPrevented || !(target instanceof Element)) return defaultPrevented;
  if (key === " ") return target.matches("button, select");
  return key.startsWith("Arrow") && target.matches(".matrix") && target.scrollWidth > target.clientWidth;
}

/** @param {Player} player @param {HTMLElement} scope The keys work while the focus is within it. */
function connectControls(player, scope) {
  const move = (/** @type {number} */ steps) => player.pauseAt(player.step + steps);
  /** @type {Record<string, () => void>} */
  const buttons = {
    start: () => move(-Infinity),
    back: () => move(-1),
    play: () => player.toggle(),
    forward: () => move(1),
    solution: () => player.showNextSolution(),
    end: () => move(Infinity),
  };
  for (const [id, action] of Object.entries(buttons)) {
    byId(id).addEventListener("click", (event) => {
      action();
      // Space presses the button that has the focus. After a tap, or after Start, it is meant to play.
      if (event.detail > 0 || id === "start") byId("play").focus({ preventScroll: true });
    });
  }
  player.scrubber.addEventListener("input", () => player.moveTo(player.scrubber.valueAsNumber));

  scope.addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? 100 : 1;
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": buttons.play,
      s: buttons.solution,
      S: buttons.solution,
      z: () => byId("zoom").click(),
      Z: () => byId("zoom").click(),
      Home: buttons.start,
      End: buttons.end,
      ArrowLeft: () => move(-stride),
      ArrowRight: () => move(stride),
      "+": () => player.changeSpeed(1),
      "=": () => player.changeSpeed(1),
      "-": () => player.changeSpeed(-1),
    };
    if (!(event.key in keys) || isForTheFocus(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
}

/** @param {Player} player @param {Recording} recording */
function showRecording(player, recording) {
  const { grid, tray, traces, answer } = recording;
  const problem = new Problem(recording);
  const replays = traces.map((trace) => new Replay(problem, trace, answer));
  const forest = new Forest(replays, (step) => player.pauseAt(step));
  const panels = replays.map((replay, i) => new Panel(replay, forest.views[i]));
  byId("panels").replaceChildren(...panels.map((panel) => panel.element));
  byId("panels").className = (grid ?? tray) && panels.length > 1 ? "paired" : "";
  byId("closing").replaceChildren(...closingSentences(traces, problem).map((sentence) => html("p", {}, [sentence])));
  const applies = { grids: grid, files: !grid, trays: tray, links: traces.some((trace) => trace.dances) };
  document.querySelectorAll("[class*=for-]").forEach((entry) =>
    entry.toggleAttribute("hidden", Object.entries(applies).some(([kind, holds]) => !holds && entry.classList.contains(`for-${kind}`))));
  const zoom = byId("zoom");
  zoom.ariaPressed = "false";
  zoom.onclick = () => {
    forest.magnify(!forest.isMagnified);
    zoom.ariaPressed = String(forest.isMagnified);
  };
  forest.rescale();
  player.load(panels);
  byId("solution").toggleAttribute("disabled", player.solutions.length === 0);
}
