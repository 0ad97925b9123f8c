// The plots of several problems taken together. They draw only what was solved, and mark the rest as unsolved.
/* global html, svg, logScale, linearScale, duration, widthOf, paintOf, markerOf, counted */
/* exported cactusPlot, duelPlot, gridOf */

/**
 * A problem has a cell for each row of the summary, which is null if that engine refused it. Times are in microseconds.
 * @typedef {{outcome: string, time: number | null} | null} Cell
 * @typedef {{finding: string, summary: string[][], problems: {name: string, cells: Cell[]}[]}} Experiment
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 */

const LABEL_SIZE = 11;

/** @param {Cell} cell @returns {number} Infinite unless it was solved. */
function timeToSolve(cell) {
  return cell?.outcome === "solved" && cell.time ? cell.time : Infinity;
}

/** @param {Cell} cell */
function cellInWords(cell) {
  return Number.isFinite(timeToSolve(cell)) ? duration(timeToSolve(cell)) : (cell?.outcome.replace("-", " ") ?? "refused");
}

/** @param {Experiment} experiment Without folders and endings, unless those are what tells them apart. */
function shortNamesOf({ problems }) {
  const short = problems.map(({ name }) => name.replace(/.*\//, "").replace(/(?<=.)(\.[a-z][a-z0-9]{1,3})+$/, ""));
  return short.map((name, i) => (short.indexOf(name) === short.lastIndexOf(name) ? name : problems[i].name));
}

/** @param {Experiment} experiment @param {Keyed[]} engines A row for each problem, after a header. */
function gridOf(experiment, engines) {
  const names = shortNamesOf(experiment);
  return [["problem", ...engines.map(({ name }) => name)], ...experiment.problems.map(({ cells }, i) => [names[i], ...cells.map(cellInWords)])];
}

/** @param {Experiment} experiment @param {Keyed[]} engines @returns {Plot} */
function cactusPlot({ problems }, engines) {
  const curves = engines.map((_, i) => problems.map(({ cells }) => timeToSolve(cells[i])).filter(Number.isFinite).sort((a, b) => a - b));
  const draw = (/** @type {Canvas} */ canvas) => {
    const height = Math.max(canvas.right - canvas.left, 240);
    const x = linearScale(problems.length, canvas.left, canvas.right);
    const y = logScale(curves.flat(), canvas.y + height, canvas.y);
    canvas.verticalAxis(y, height, "time (log scale)", duration);
    canvas.horizontalAxis(x, height, `problems solved, of ${problems.length}`);
    engines.forEach((engine, i) => {
      const points = curves[i].map((time, rank) => [x.at(rank + 1), y.at(time)]);
      canvas.add(svg("polyline", { class: `${paintOf(engine)} curve`, points: points.join(" ") }));
      const stride = Math.ceil(problems.length / 30);
      canvas.add(...points.filter((_, rank) => (points.length - 1 - rank) % stride === 0).map(([across, up]) => markerOf(engine, across, up)));
    });
  };
  const legend = engines.map((engine, i) => ({ ...engine, name: `${engine.name} (${curves[i].length})` }));
  return { title: "Problems solved", note: "A cactus plot: the problems that each solved, from its quickest to its slowest. Lower and further right is better.", legend, draw };
}

/**
 * Writes a name as near to its point as there is room, or not at all.
 * @param {Canvas} canvas @param {string} name @param {number[]} point @param {Box[]} taken @param {number} top @param {number} bottom
 */
function label(canvas, name, [x, y], taken, top, bottom) {
  const [width, height] = [widthOf(name, LABEL_SIZE) + 4, LABEL_SIZE + 1];
  const overlap = (/** @type {Box} */ a, /** @type {Box} */ b) => a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
  const places = Array.from({ length: 25 }, (_, i) => (i % 2 ? -(i + 1) / 2 : i / 2)).flatMap((lines) => {
    const gap = lines === 0 ? 7 : 12;
    return [x + gap, x - gap - width].map((left) => ({ left, top: y + (lines - 0.5) * height, width, height }));
  });
  const box = places.find((box) => box.left > canvas.left && box.left + width < canvas.width && box.top > top - 14 && box.top + height < bottom && !taken.some((other) => overlap(box, other)));
  if (!box) return;
  taken.push(box);
  const middle = box.top + height / 2;
  if (Math.abs(middle - y) > 1) canvas.add(svg("line", { class: "diagonal thin faint", x1: x, y1: y, x2: box.left > x ? box.left : box.left + width, y2: middle }));
  canvas.add(svg("text", { class: "name", x: box.left + 2, y: middle + 4 }, [name]));
}

/**
 * Any two engines against each other, with a point for each problem.
 * @param {Experiment} experiment @param {Keyed[]} engines @param {number[]} pair The two to begin with. @returns {Plot}
 */
function duelPlot(experiment, engines, pair) {
  const { problems } = experiment;
  const names = shortNamesOf(experiment);
  const choiceOf = (/** @type {string[]} */ options, /** @type {number} */ chosen) =>
    /** @type {HTMLSelectElement} */ (html("select", {}, options.map((name, i) => html("option", i === chosen ? { selected: "" } : {}, [name]))));
  const [across, up] = pair.map((chosen) => choiceOf(engines.map(({ name }) => name), chosen));
  const picked = choiceOf(["none", ...names], 0);
  const reading = html("p", { class: "reading", "aria-live": "polite" });

  const draw = (/** @type {Canvas} */ canvas) => {
    const sides = [across.selectedIndex, up.selectedIndex];
    const times = problems.map(({ cells }) => sides.map((side) => timeToSolve(cells[side])));
    const inWords = (/** @type {number} */ i) => `${names[i]}: ${sides.map((side) => `${engines[side].name} ${cellInWords(problems[i].cells[side])}`).join(", ")}`;
    // Beyond the end of each scale is a lane for what was not solved.
    const [lane, height] = [40, canvas.right - canvas.left];
    const [top, bottom] = [canvas.y + 8, canvas.y + 8 + height];
    const solved = times.flat().filter(Number.isFinite);
    const range = solved.length > 0 ? solved : [1e6];
    const withLane = (/** @type {Scale} */ { at, ticks }, /** @type {number} */ edge) => ({ at: (/** @type {number} */ time) => (Number.isFinite(time) ? at(time) : edge), ticks: [...ticks, Infinity] });
    const [x, y] = [withLane(logScale(range, canvas.left, canvas.right - lane, 56), canvas.right), withLane(logScale(range, bottom, top + lane), top)];
    const tickInWords = (/** @type {number} */ time) => (Number.isFinite(time) ? duration(time) : "∞");
    canvas.y = top;
    canvas.verticalAxis(y, height, engines[sides[1]].name, tickInWords);
    canvas.horizontalAxis(x, height, engines[sides[0]].name, tickInWords);
    canvas.add(svg("line", { class: "diagonal", x1: canvas.left, y1: bottom, x2: canvas.right, y2: top }));

    const points = times.map(([a, b]) => [x.at(a), y.at(b)]);
    const neither = [...times.keys()].filter((i) => !times[i].some(Number.isFinite));
    const taken = points.map(([left, top]) => ({ left: left - 4, top: top - 4, width: 8, height: 8 }));
    const chosen = picked.selectedIndex - 1;
    if (neither.length > 1) label(canvas, counted(neither.length, "problem"), points[neither[0]], taken, top, bottom);
    for (const i of new Set([...(chosen < 0 ? [] : [chosen]), ...points.keys()])) if (neither.length < 2 || !neither.includes(i)) label(canvas, names[i], points[i], taken, top, bottom);
    points.forEach(([cx, cy], i) => {
      const winner = engines[sides[Number(times[i][1] < times[i][0])]];
      const paint = neither.includes(i) ? "mark hollow" : paintOf(winner, !times[i].every(Number.isFinite));
      const point = svg("circle", { class: `${paint} point`, cx, cy, r: 4 }, [svg("title", {}, [inWords(i)])]);
      point.addEventListener("click", () => {
        picked.selectedIndex = i + 1;
        picked.dispatchEvent(new Event("change", { bubbles: true }));
      });
      canvas.add(point);
    });
    if (chosen >= 0) canvas.add(svg("circle", { class: "mark curve", cx: points[chosen][0], cy: points[chosen][1], r: 8 }));
    const wins = [0, 1].map((side) => times.filter((both) => both[side] < both[1 - side]).length);
    reading.textContent = chosen >= 0 ? inWords(chosen) : `${engines[sides[0]].name} is ahead on ${counted(wins[0], "problem")}, and ${engines[sides[1]].name} on ${wins[1] || "none"}.`;
  };
  const controls = Object.entries({ Across: across, Up: up, Problem: picked }).map(([name, choice]) => html("label", {}, [`${name} `, choice]));
  const note = "A point for each problem, in the colour of the quicker. ∞ is unsolved. Choose or click a problem for its times.";
  return { title: "One against another", note, legend: [], draw, controls: [html("div", { class: "choices" }, controls), reading] };
}
