// The comparison page: the findings, the summary of several problems, and a card for each corpus, with its tables and plots.
/* global html, svg, byId, pageData, counted, copyWith, markerOf, figureOf, plotsOf, cactusPlot, duelPlot, gridOf */

/**
 * @typedef {{title: string, corpus: string, isProblem: boolean, finding: string, summary: string[][], detail: string[][],
 *            failures: string[], notes: string[], failed: string[], series: Omit<Series, "look">[], scatter: Scatter | null}} Section
 * @typedef {{command: string, shuffled: boolean, method: string[], remarks: string[],
 *            engines: (Keyed & {strategy: string})[], experiment: Experiment | null, sections: Section[]}} Comparison
 */

const comparison = /** @type {Comparison} */ (pageData());

/** @param {string} text */
function withSigns(text) {
  return text.replaceAll(">=", "≥").replaceAll("<=", "≤");
}

/** @param {string} name @returns {Keyed} An engine that refused every input has no look of its own. */
function keyOf(name) {
  return { name, look: comparison.engines.find((engine) => engine.name === name)?.look ?? comparison.engines.length };
}

/** @param {string} label An engine's name, perhaps with a remark in brackets. @returns {(Node | string)[]} */
function withMarker(label) {
  const engine = comparison.engines.find(({ name }) => name === label || name === label.replace(/ \([a-z ]+\)$/, ""));
  return engine ? [svg("svg", { class: "key", viewBox: "-8 -8 16 16", "aria-hidden": "true" }, [markerOf(engine, 0, 0)]), label] : [label];
}

/** @param {string[][]} rows The first is the header. @param {string} title @param {boolean} enginesAcross */
function tableOf([header, ...rows], title, enginesAcross = false) {
  const rowOf = (/** @type {string[]} */ [name, ...cells]) =>
    html("tr", {}, [html("th", { scope: "row" }, enginesAcross ? [name] : withMarker(name)), ...cells.map((cell) => html("td", {}, [withSigns(cell)]))]);
  const head = html("thead", {}, [html("tr", {}, header.map((cell) => html("th", { scope: "col" }, enginesAcross ? withMarker(cell) : [cell])))]);
  const table = html("table", {}, [head, html("tbody", {}, rows.map(rowOf))]);
  return html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": title }, [table]);
}

/** @param {string[][]} rows Pruning moves up beside the name, where even a phone shows it. */
function withPruningFirst(rows) {
  const column = rows[0].indexOf("pruning");
  return rows.map((row) => [row[0], row[column], ...row.filter((_, i) => i > 0 && i !== column)]);
}

/** @param {Series[]} series Each engine's worst puzzle, once, with a button that copies it. */
function worstPuzzles(series) {
  /** @type {Map<string, {line: number, names: string[]}>} */
  const puzzles = new Map();
  for (const { name, worst } of series) {
    if (!worst) continue;
    const label = worst.gaveUp > 0 ? `${name} (perhaps; it gave up on ${counted(worst.gaveUp, "puzzle")})` : name;
    puzzles.set(worst.puzzle, { line: worst.line, names: [...(puzzles.get(worst.puzzle)?.names ?? []), label] });
  }
  const rows = [...puzzles].map(([puzzle, { line, names }]) => {
    const code = html("code", {}, [puzzle]);
    const button = html("button", { type: "button", "aria-label": `Copy the worst puzzle of ${names.join(", ")}` }, ["Copy"]);
    button.addEventListener("click", () => {
      getSelection()?.selectAllChildren(code); // Where there is no clipboard, the user can take it from here.
      copyWith(button, puzzle);
    });
    const origin = `${names.join(", ")}: ${comparison.shuffled ? "a shuffle of " : ""}line ${line}`;
    return html("div", { class: "worst" }, [html("span", {}, [origin]), code, button]);
  });
  return rows.length === 0 ? [] : [html("h3", {}, ["The worst puzzles, as they were run"]), ...rows];
}

/** @param {Section} section */
function cardOf(section) {
  const series = section.series.map((one) => ({ ...one, ...keyOf(one.name) }));
  const failed = section.failed.length > 0 ? ` Left out for failing: ${section.failed.join(", ")}.` : "";
  const figures = plotsOf(series, section).map((plot) => figureOf({ ...plot, note: plot.note + failed }, section.title));
  const detail = html("details", {}, [html("summary", {}, ["Totals, percentiles and worst cases"]), tableOf(section.detail, "Details")]);
  return html("section", { class: "card" }, [
    html("h2", {}, [section.title]),
    tableOf(withPruningFirst(section.summary), section.title),
    ...section.failures.map((failure) => html("p", { class: "failure" }, [failure])),
    ...section.notes.map((note) => html("p", { class: "note" }, [note])),
    html("div", { class: "side-by-side" }, figures),
    ...worstPuzzles(series),
    ...(section.detail.length > 1 ? [detail] : []),
  ]);
}

/** @param {Experiment} experiment */
function cardOfExperiment(experiment) {
  const { summary, problems } = experiment;
  const engines = summary.slice(1).map(([name]) => keyOf(name));
  const solved = engines.map((_, i) => problems.filter(({ cells }) => cells[i]?.outcome === "solved").length);
  const leaders = [...engines.keys()].sort((a, b) => solved[b] - solved[a]);
  const plots = solved.some(Boolean) ? [cactusPlot(experiment, engines), ...(engines.length > 1 ? [duelPlot(experiment, engines, leaders.slice(0, 2))] : [])] : [];
  const grid = tableOf(gridOf(experiment, engines), "Time for each problem", true);
  grid.querySelectorAll("tbody tr").forEach((row, i) => {
    const { cells } = problems[i];
    const least = Math.min(...cells.map((cell) => (cell?.outcome === "solved" && cell.time) || Infinity));
    row.querySelectorAll("td").forEach((td, j) => (td.className = cells[j]?.time === least ? "best" : (cells[j]?.outcome ?? "refused")));
  });
  return html("section", { class: "card", id: "experiment" }, [
    html("h2", {}, ["Summary"]),
    tableOf(summary, "Summary"),
    html("div", { class: "side-by-side" }, plots.map((plot) => figureOf(plot, `Summary: ${counted(problems.length, "problem")}`))),
    html("h3", {}, ["Time for each problem, the least in bold"]),
    grid,
  ]);
}

/** @param {Section} section Among several problems, each one's card is made when it is asked for. */
function foldedCardOf(section) {
  const details = html("details", { class: "folded" }, [html("summary", {}, [section.corpus])]);
  details.addEventListener("toggle", () => details.append(html("p", {}, [section.finding]), cardOf(section)), { once: true });
  return details;
}

const { experiment, sections } = comparison;
const inFull = sections.filter(({ isProblem }) => !isProblem || !experiment);
if (experiment) {
  byId("findings").append(html("p", {}, [experiment.finding]));
  const folded = sections.filter(({ isProblem }) => isProblem).map(foldedCardOf);
  byId("corpora").append(cardOfExperiment(experiment), html("section", { class: "card" }, [html("h2", {}, ["Each problem in full"]), ...folded]));
}
for (const { corpus, finding } of inFull) byId("findings").append(html("p", {}, [html("span", { class: "muted" }, [`${corpus}: `]), finding]));
byId("remarks").append(...comparison.remarks.map((remark) => html("p", {}, [remark])));
byId("remarks").hidden = comparison.remarks.length === 0;
// An experiment may have a refusal for each problem, which would push its summary off the screen.
if (experiment) byId("experiment").after(byId("remarks"));
byId("corpora").append(...inFull.map(cardOf));
for (const { name, strategy } of comparison.engines) byId("engines").append(html("dt", {}, withMarker(name)), html("dd", {}, [strategy]));
byId("command").append(comparison.command);
byId("method").append(...comparison.method.map((line) => html("p", {}, [withSigns(line)])));
addEventListener("beforeprint", () => document.querySelectorAll("details:not(.folded)").forEach((details) => details.toggleAttribute("open", true)));
