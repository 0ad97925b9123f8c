// The four plots of a comparison, as SVG.
/* global html, svg */
/* exported plotsOf */

/**
 * One engine on one corpus. Nodes are for each puzzle, and `cut` marks those where the budget ran out.
 * @typedef {{name: string, times: number[], median: number, gaveUp: number, nodes: number[], cut: boolean[],
 *            byDepth: number[], colour: string}} Series
 * @typedef {{at: (value: number) => number, ticks: number[]}} Scale
 */

const PLOT = { width: 480, left: 84, right: 460, top: 12, rowHeight: 32, bottom: 250, axisRoom: 46 };

/** @param {number} value As in 0.1, 20k or 1M. */
function compact(value) {
  return value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 }).replace("K", "k");
}

/** @param {number[]} values @param {number} from @param {number} to @returns {Scale} Whole decades. */
function logScale(values, from, to) {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))));
  const high = Math.max(Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b)))), low + 1);
  return {
    at: (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
    ticks: Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i)),
  };
}

/** @param {Scale} x @param {number} bottom @param {string} title */
function horizontalAxis(x, bottom, title) {
  return [
    ...x.ticks.flatMap((tick) => [
      svg("line", { class: "gridline", x1: x.at(tick), x2: x.at(tick), y1: PLOT.top, y2: bottom }),
      svg("text", { class: "tick", x: x.at(tick), y: bottom + 12, "text-anchor": "middle" }, [compact(tick)]),
    ]),
    svg("text", { x: (PLOT.left + PLOT.right) / 2, y: bottom + 33, "text-anchor": "middle" }, [title]),
  ];
}

/** @param {Scale} y @param {string} title */
function verticalAxis(y, title) {
  const turned = `translate(24 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)`;
  return [
    ...y.ticks.flatMap((tick) => [
      svg("line", { class: "gridline", x1: PLOT.left, x2: PLOT.right, y1: y.at(tick), y2: y.at(tick) }),
      svg("text", { class: "tick", x: PLOT.left - 8, y: y.at(tick), "text-anchor": "end" }, [compact(tick)]),
    ]),
    svg("text", { transform: turned, "text-anchor": "middle" }, [title]),
  ];
}

/** @param {string} title @param {Node | string} note @param {number} bottom @param {Element[]} marks */
function figure(title, note, bottom, marks) {
  const viewBox = `0 0 ${PLOT.width} ${bottom + PLOT.axisRoom}`;
  return html("figure", { class: "plot" }, [
    html("figcaption", {}, [title]),
    html("p", { class: "muted" }, [note]),
    svg("svg", { viewBox, role: "img", "aria-label": title }, marks),
  ]);
}

/**
 * A plot with a row for each engine, on a log scale.
 * @param {{title: string, note: string, axis: string}} words @param {Series[]} series @param {number[]} range
 * @param {(one: Series, x: Scale, middle: number) => Element[]} drawRow
 */
function rowsFigure(words, series, range, drawRow) {
  const x = logScale(range, PLOT.left, PLOT.right);
  const bottom = PLOT.top + series.length * PLOT.rowHeight;
  const rows = series.flatMap((one, i) => {
    const middle = PLOT.top + (i + 0.5) * PLOT.rowHeight;
    const name = one.name.length > 10 ? one.name.slice(0, 9) + "…" : one.name;
    const label = svg("text", { x: PLOT.left - 8, y: middle, "text-anchor": "end" }, [name]);
    return [label, ...drawRow(one, x, middle)];
  });
  return figure(words.title, words.note, bottom, [...horizontalAxis(x, bottom, words.axis), ...rows]);
}

/** @param {number} nodes A log scale has no place for a puzzle that needed none. */
function atLeastOne(nodes) {
  return Math.max(nodes, 1);
}

/** @param {Series[]} series */
function distributionPlot(series) {
  const binWidth = 6;
  const words = {
    title: "Nodes for each puzzle",
    note: "A histogram for each engine. Hollow bars are searches that the budget cut short.",
    axis: "nodes",
  };
  return rowsFigure(words, series, series.flatMap((one) => one.nodes.map(atLeastOne)), (one, x, middle) => {
    /** @type {Map<number, {count: number, cut: boolean}>} */
    const bins = new Map();
    one.nodes.forEach((nodes, i) => {
      const left = Math.floor(x.at(atLeastOne(nodes)) / binWidth) * binWidth;
      const bin = bins.get(left) ?? { count: 0, cut: false };
      bins.set(left, { count: bin.count + 1, cut: bin.cut || one.cut[i] });
    });
    const fullest = Math.max(...[...bins.values()].map((bin) => bin.count));
    return [...bins].map(([left, bin]) => {
      const height = Math.max((bin.count / fullest) * (PLOT.rowHeight - 6), 1);
      const style = `stroke: ${one.colour}; fill: ${bin.cut ? "none" : one.colour}`;
      return svg("rect", { x: left, y: middle + 13 - height, width: binWidth - 2, height, style });
    });
  });
}

/** @param {Series[]} series */
function timePlot(series) {
  const words = {
    title: "Time for a puzzle",
    note: "The median, and the range over repeats. Hollow points are lower bounds.",
    axis: "microseconds",
  };
  return rowsFigure(words, series, series.flatMap((one) => one.times), (one, x, middle) => {
    const [fastest, slowest] = [x.at(Math.min(...one.times)), x.at(Math.max(...one.times))];
    const style = `stroke: ${one.colour}; stroke-width: 2; fill: ${one.gaveUp ? "var(--card)" : one.colour}`;
    const fitsRight = slowest < PLOT.right - 50;
    const place = fitsRight ? { x: slowest + 10, "text-anchor": "start" } : { x: fastest - 10, "text-anchor": "end" };
    return [
      svg("line", { x1: fastest, x2: slowest, y1: middle, y2: middle, style }),
      svg("circle", { cx: x.at(one.median), cy: middle, r: 5, style }),
      svg("text", { ...place, y: middle }, [(one.gaveUp ? "≥" : "") + compact(one.median)]),
    ];
  });
}

/** @param {Series} naive @param {Series} dlx */
function scatterPlot(naive, dlx) {
  const range = [...naive.nodes, ...dlx.nodes].map(atLeastOne);
  const x = logScale(range, PLOT.left, PLOT.right);
  const y = logScale(range, PLOT.bottom, PLOT.top);
  const points = naive.nodes.map((nodes, i) => {
    const style = `stroke: ${dlx.colour}; fill: ${naive.cut[i] || dlx.cut[i] ? "none" : dlx.colour}; opacity: 0.5`;
    return svg("circle", { cx: x.at(atLeastOne(nodes)), cy: y.at(atLeastOne(dlx.nodes[i])), r: 2.5, style });
  });
  const note = "A point for each puzzle; below the dashed line dlx needs fewer. Hollow points are bounds.";
  return figure("naive against dlx", note, PLOT.bottom, [
    ...horizontalAxis(x, PLOT.bottom, "nodes under naive"),
    ...verticalAxis(y, "nodes under dlx"),
    svg("line", { class: "diagonal", x1: PLOT.left, y1: PLOT.bottom, x2: PLOT.right, y2: PLOT.top }),
    ...points,
  ]);
}

/** @param {Series[]} series */
function depthPlot(series) {
  const deepest = Math.max(...series.map((one) => one.byDepth.length));
  const step = Math.ceil(deepest / 70) * 10;
  const x = {
    at: (/** @type {number} */ depth) => PLOT.left + (depth / deepest) * (PLOT.right - PLOT.left),
    ticks: Array.from({ length: Math.floor(deepest / step) + 1 }, (_, i) => i * step),
  };
  const y = logScale(series.flatMap((one) => one.byDepth), PLOT.bottom, PLOT.top);
  const lines = series.map((one) => {
    const points = one.byDepth.map((nodes, depth) => `${x.at(depth + 1)},${y.at(nodes)}`).join(" ");
    return svg("polyline", { points, style: `fill: none; stroke: ${one.colour}; stroke-width: 2` });
  });
  const names = series.map((one) => html("span", { style: `color: ${one.colour}` }, [one.name]));
  const legend = html("span", { class: "legend" }, [...names, "The mean over the first 100 puzzles, within the budget."]);
  return figure("Nodes by depth", legend, PLOT.bottom, [
    ...horizontalAxis(x, PLOT.bottom, "cells filled by the search"),
    ...verticalAxis(y, "nodes"),
    ...lines,
  ]);
}

/** @param {Series[]} series The plots that these engines have data for. */
function plotsOf(series) {
  const counted = series.filter((one) => one.nodes.length > 0);
  const profiled = series.filter((one) => one.byDepth.length > 0);
  const [naive, dlx] = ["naive", "dlx"].map((name) => counted.find((one) => one.name === name));
  return [
    ...(counted.length > 0 ? [distributionPlot(counted)] : []),
    ...(series.length > 0 ? [timePlot(series)] : []),
    ...(naive && dlx ? [scatterPlot(naive, dlx)] : []),
    ...(profiled.length > 0 ? [depthPlot(profiled)] : []),
  ];
}
