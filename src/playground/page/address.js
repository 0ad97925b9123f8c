// The page's state as the part of its address after #, which a browser sends to no server.
/* exported FURTHEST_SOLUTION, isFromLaterRelease, stateFromAddress, addressOf */

/**
 * `solution` counts from 0. `step` is that of the replay, if one is open.
 * @typedef {Question & {solution: number, step: number | null}} PageState
 */

/** A link without one is of version 1, which had no choices. */
const LINK_VERSION = 2;
/** Browsers and chat programs cut longer addresses short. */
const LONGEST_ADDRESS = 100_000;
/** A link reaches its solution by listing those before it. */
const FURTHEST_SOLUTION = 2000;

function isFromLaterRelease() {
  return Number(new URLSearchParams(location.hash.slice(1)).get("version")) > LINK_VERSION;
}

/** @returns {PageState | null} Its `chosen` has every field of the link, and the form takes those that it knows. */
function stateFromAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const kind = ["sudoku", "packing", "cover"].find((name) => fields.has(name));
  const number = (/** @type {string} */ name) => Math.max(parseInt(fields.get(name) ?? "") || 0, 0);
  if (!kind) return null;
  const chosen = /** @type {Chosen} */ ({});
  fields.forEach((value, name) => (chosen[name] = value));
  return {
    kind,
    text: fields.get(kind) ?? "",
    distinct: fields.has("distinct"),
    chosen,
    solution: Math.min(Math.max(number("solution"), 1), FURTHEST_SOLUTION) - 1,
    step: fields.has("step") ? number("step") : null,
  };
}

/** @param {PageState} state @returns {string | null} Nothing if it would be too long. */
function addressOf({ kind, text, distinct, chosen, solution, step }) {
  const fields = new URLSearchParams({ version: String(LINK_VERSION), [kind]: text, ...chosen });
  if (distinct && kind === "packing") fields.set("distinct", "1");
  if (solution > 0) fields.set("solution", String(solution + 1));
  if (step !== null) fields.set("step", String(step));
  const { href } = new URL(`#${fields}`, location.href);
  return href.length <= LONGEST_ADDRESS ? href : null;
}
