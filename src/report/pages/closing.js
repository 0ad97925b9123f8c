// What a replay ends on: how large each search was, and why one was smaller.
/* global grouped, counted, partsOf */
/* exported closingSentences */

/** @param {Trace[]} traces @param {Problem} problem How far the searches went. That of a grid stops at a second solution. */
function extentOf(traces, { grid }) {
  if (traces.some(({ total }) => total.endsAtFirst)) return "The search for a first solution";
  return grid && traces.some(({ total }) => total.solutions === "2") ? "The search up to a second solution" : "The whole search";
}

/** @param {Trace[]} traces The totals take in what a cut trace leaves out. @param {Problem} problem */
function totalsSentence(traces, problem) {
  const cost = (/** @type {Trace} */ { engine, total }) =>
    `${engine} ${total.isBound ? "at least " : ""}${total.nodes === 0 ? "0 nodes" : counted(total.nodes, "node")}`;
  const whole = traces.find(({ total }) => !total.isBound)?.total.solutions;
  const count = whole !== undefined && BigInt(whole) > 2 ? ` There are ${BigInt(whole).toLocaleString("en-US")} solutions.` : "";
  const totals = `${extentOf(traces, problem)} takes ${new Intl.ListFormat("en").format(traces.map(cost))}`;
  const ranked = [...traces].sort((a, b) => a.total.nodes - b.total.nodes);
  const [least, most] = [ranked[0], ranked[ranked.length - 1]];
  const ratio = most.total.nodes / least.total.nodes;
  if (least.total.isBound || !Number.isFinite(ratio) || ratio < 1.01) return `${totals}.${count}`;
  const times = ratio >= 100 ? grouped(Math.floor(ratio)) : ratio.toPrecision(3);
  return `${totals}: ${least.engine} needs ${most.total.isBound ? "at least " : ""}${times} times fewer than ${most.engine}.${count}`;
}

/** @param {Trace} trace @param {Problem} problem How it picks its next move. */
function habitOf({ engine, dances }, { grid }) {
  const { name, modifiers, rule } = partsOf(engine);
  if (name === "naive") return "fills the first empty cell, however many values fit there";
  if (name === "mrv") return "fills a cell with few candidates";
  if (!dances) return "fills in every single before it guesses";
  const extras = { look: ", after dropping the options that cannot last", belief: ", trying the likeliest option first", restarts: ", and starts again after many dead ends" };
  const also = Object.entries(extras).map(([modifier, words]) => (modifiers.includes(modifier) ? words : "")).join("");
  if (rule === "first" || rule === "random") return `takes ${rule === "first" ? "the first" : "a random"} open item, however many options it has${also}`;
  if (rule) return `picks its items by the rule "${rule}"${also}`;
  return `always takes the item with the fewest options left${grid ? " (a cell, or a value that needs a place)" : ""}${also}`;
}

/** @param {Trace[]} traces @param {Problem} problem Nothing, unless one search is known to be smaller than another. */
function reasonSentence(traces, problem) {
  const ranked = [...traces].sort((a, b) => a.total.nodes - b.total.nodes);
  const [least, most] = [ranked[0], ranked[ranked.length - 1]];
  if (least.total.isBound || most.total.nodes <= least.total.nodes * 1.01) return "";
  const isBlind = (/** @type {Trace} */ { engine }) => /^naive|\+first|\+random/.test(engine);
  if (isBlind(least) || !isBlind(most)) return `The difference: ${least.engine} ${habitOf(least, problem)}, while ${most.engine} ${habitOf(most, problem)}.`;
  return `${least.engine} searched less because it ${habitOf(least, problem)}, so it makes forced moves first and sees a dead end early. ${most.engine} ${habitOf(most, problem)}.`;
}

/** @param {Trace[]} traces @param {Problem} problem */
function closingSentences(traces, problem) {
  return [totalsSentence(traces, problem), reasonSentence(traces, problem)].filter(Boolean);
}
