// The plots of one corpus. Whatever is hollow or dashed is a lower bound.
/* global svg, logScale, linearScale, widthOf, compact, duration, paintOf, markerOf */
/* exported plotsOf */

/**
 * One engine on one corpus. A bin counts the puzzles with so many nodes.
 * @typedef {{from: number, to: number, finished: number, cut: number}} Bin
 * @typedef {Keyed & {net: boolean, times: number[], median: number, cut: boolean, nodes: number | null, histogram: Bin[],
 *                    byDepth: number[], depthsCut: boolean, worst: {line: number, puzzle: string, gaveUp: number} | null}} Series
 * @typedef {{x: string, y: string, points: [number, number, boolean][], merged: boolean}} Scatter
 */

const PLOT_HEIGHT = 230;

/** @param {Series[]} all @param {Series[]} shown @param {string} why */
function leftOut(all, shown, why) {
  const names = all.filter((one) => !shown.includes(one)).map((one) => one.name);
  return names.length === 0 ? "" : ` Left out, ${why}: ${names.join(", ")}.`;
}

/**
 * A marker for each engine, with its figure, on a line from the least to the most of its `values`.
 * @param {Series[]} series @param {string} axis @param {(one: Series) => {middle: number, values: number[]}} figuresOf
 * @param {(value: number) => string} inWords
 * @returns {(canvas: Canvas) => void}
 */
function dots(series, axis, figuresOf, inWords = compact) {
  return (canvas) => {
    const { middles, height } = canvas.rows(series.map((one) => ({ ...one, name: one.net ? `${one.name} (net)` : one.name })));
    const x = logScale(series.flatMap((one) => figuresOf(one).values), canvas.left + 8, canvas.right, inWords === compact ? 36 : 56);
    canvas.horizontalAxis(x, height, `${axis} (log scale)`, inWords);
    series.forEach((one, i) => {
      const { middle, values } = figuresOf(one);
      const [least, most, y] = [x.at(Math.min(...values)), x.at(Math.max(...values)), middles[i]];
      canvas.add(svg("line", { class: paintOf(one), x1: least, x2: most, y1: y, y2: y }), markerOf(one, x.at(middle), y, one.cut));
      const label = (one.cut ? "≥" : "") + inWords(middle);
      if (most < canvas.right - widthOf(label)) canvas.text(label, most + 11, y);
      else canvas.text(label, least - 11, y, { anchor: "end" });
    });
  };
}

/** @param {Series[]} all @param {boolean} isProblem @returns {Plot} */
function timePlot(all, isProblem) {
  const series = all.filter((one) => one.median > 0);
  return {
    title: isProblem ? "Time" : "Time for a puzzle",
    note: `The median, and the range over repeats. A hollow marker is a lower bound.${leftOut(all, series, "as too quick to time")}`,
    legend: [],
    draw: dots(series, "time", (one) => ({ middle: one.median, values: one.times.filter((time) => time > 0) }), duration),
  };
}

/** @param {Series[]} all @param {Series[]} series @returns {Plot} */
function nodesPlot(all, series) {
  return {
    title: "Nodes",
    note: `The size of each search. A hollow marker is a lower bound.${leftOut(all, series, "with no count of nodes")}`,
    legend: [],
    draw: dots(series, "nodes", ({ nodes }) => ({ middle: nodes ?? 1, values: [nodes ?? 1] })),
  };
}

/** @param {Series[]} all @param {Series[]} series @returns {Plot} */
function histogramPlot(all, series) {
  const draw = (/** @type {Canvas} */ canvas) => {
    const { middles, height } = canvas.rows(series);
    const x = logScale(series.flatMap((one) => one.histogram.flatMap((bin) => [bin.from, bin.to])), canvas.left, canvas.right);
    canvas.horizontalAxis(x, height, "nodes (log scale)");
    series.forEach((one, i) => {
      const fullest = Math.max(...one.histogram.map((bin) => bin.finished + bin.cut));
      for (const { from, to, finished, cut } of one.histogram) {
        let y = middles[i] + 12;
        [finished, cut].forEach((count, part) => {
          if (count === 0) return;
          const tall = Math.max((count / fullest) * 24, 1.5);
          const box = { x: x.at(from) + 0.5, y: (y -= tall), width: Math.max(x.at(to) - x.at(from) - 1.5, 1.5), height: tall };
          canvas.add(svg("rect", { class: `${paintOf(one, part === 1)} thin`, ...box }));
        });
      }
    });
  };
  const note = "A histogram of all the puzzles for each engine. The hollow part of a bar is the searches that the budget cut short.";
  return { title: "Nodes for each puzzle", note: note + leftOut(all, series, "with no count of nodes"), legend: [], draw };
}

/** @param {Scatter} scatter @param {Keyed} engine @returns {Plot} */
function scatterPlot({ x: across, y: up, points, merged }, engine) {
  const draw = (/** @type {Canvas} */ canvas) => {
    const range = points.flatMap(([a, b]) => [a, b]);
    const [top, bottom] = [canvas.y, canvas.y + PLOT_HEIGHT];
    const [x, y] = [logScale(range, canvas.left, canvas.right), logScale(range, bottom, top)];
    canvas.verticalAxis(y, PLOT_HEIGHT, `nodes under ${up}`);
    canvas.horizontalAxis(x, PLOT_HEIGHT, `nodes under ${across}`);
    canvas.add(svg("line", { class: "diagonal", x1: canvas.left, y1: bottom, x2: canvas.right, y2: top }));
    for (const [a, b, cut] of points) canvas.add(svg("circle", { class: `${paintOf(engine, cut)} thin faint`, cx: x.at(a), cy: y.at(b), r: 2.5 }));
  };
  const each = merged ? "Every puzzle, with one point for those that fall on one spot" : "A point for each puzzle";
  const note = `${each}. Below the diagonal ${up} needs fewer nodes. At a hollow point the budget cut a search short.`;
  return { title: `${across} against ${up}`, note, legend: [], draw };
}

/** @param {Series[]} all @param {Series[]} series @param {boolean} isProblem @returns {Plot} */
function depthPlot(all, series, isProblem) {
  const draw = (/** @type {Canvas} */ canvas) => {
    const x = linearScale(Math.max(...series.map((one) => one.byDepth.length)), canvas.left, canvas.right);
    const y = logScale(series.flatMap((one) => one.byDepth), canvas.y + PLOT_HEIGHT, canvas.y);
    canvas.verticalAxis(y, PLOT_HEIGHT, "nodes");
    canvas.horizontalAxis(x, PLOT_HEIGHT, isProblem ? "options chosen" : "cells filled by the search");
    series.forEach((one, i) => {
      const points = one.byDepth.map((nodes, depth) => [x.at(depth + 1), y.at(nodes)]);
      canvas.add(svg("polyline", { class: `${paintOf(one)} curve${one.depthsCut ? " bound" : ""}`, points: points.join(" ") }));
      // Staggered, so that the markers of lines that coincide can all be seen.
      for (let share = (i + 0.5) / series.length; share < 3; share++) {
        const [across, up] = points[Math.floor((share / 3) * points.length)];
        canvas.add(markerOf(one, across, up, one.depthsCut));
      }
    });
  };
  const note = `${isProblem ? "As far as each search went" : "The mean over all the puzzles"}. A dashed line is a lower bound.`;
  const legend = series.map((one) => ({ ...one, name: one.depthsCut ? `${one.name} (at least)` : one.name }));
  return { title: "Nodes by depth", note: note + leftOut(all, series, "with no record of depth"), legend, draw };
}

/** @param {Series[]} all @param {Section} section @returns {Plot[]} Those that there is data for. */
function plotsOf(all, { scatter, isProblem }) {
  const counted = all.filter((one) => (isProblem ? one.nodes : one.histogram.length));
  const profiled = all.filter((one) => one.byDepth.length > 0);
  const scattered = all.find((one) => one.name === scatter?.y);
  return [
    ...(all.some((one) => one.median > 0) ? [timePlot(all, isProblem)] : []),
    ...(counted.length > 0 ? [(isProblem ? nodesPlot : histogramPlot)(all, counted)] : []),
    ...(scatter && scattered ? [scatterPlot(scatter, scattered)] : []),
    ...(profiled.length > 0 ? [depthPlot(all, profiled, isProblem)] : []),
  ];
}
