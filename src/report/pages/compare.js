// The comparison page: a card for each corpus, with its tables and plots.
/* global html, byId, pageData, plotsOf */

/**
 * @typedef {{title: string, summary: string[][], detail: string[][], failures: string[], engines: Series[]}} Section
 */

/** @param {string[][]} rows The first is the header. */
function tableOf(rows) {
  const rowOf = (/** @type {string[]} */ cells, /** @type {number} */ index) =>
    html("tr", {}, cells.map((cell) => html(index === 0 ? "th" : "td", {}, [cell])));
  return html("div", { class: "scrolls" }, [html("table", {}, rows.map(rowOf))]);
}

/** @param {Section} section */
function cardOf(section) {
  const series = section.engines.map((one, i) => ({ ...one, colour: `var(--series-${i % 7})` }));
  return html("section", { class: "card" }, [
    html("h2", {}, [section.title]),
    tableOf(section.summary),
    ...section.failures.map((failure) => html("p", { class: "failure" }, [failure])),
    html("details", {}, [html("summary", {}, ["Totals, percentiles and worst cases"]), tableOf(section.detail)]),
    html("div", { class: "side-by-side" }, plotsOf(series)),
  ]);
}

const comparison = /** @type {{method: string[], sections: Section[]}} */ (pageData());
byId("method").append(...comparison.method.map((line) => html("p", {}, [line])));
byId("corpora").append(...comparison.sections.map(cardOf));
