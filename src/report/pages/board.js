// A grid or a packing's board as it stands at a step.
/* global html, svg, SQUARE, squares, paint, wallsOf, frameOf, marginOf, trayPicture, keyOfPieces */
/* exported boardOf, trayOf */

/**
 * Something on the page that follows the replay.
 * @typedef {{element: Element, draw: (scene: Scene) => void}} View
 */

/** @param {Problem} problem @param {Grid} grid @returns {View} */
function boardOf(problem, grid) {
  const { size, givens, symbols } = grid;
  const cells = squares(grid);
  const margin = size < 9 ? 4 : 7;
  const edge = -marginOf(grid) * SQUARE - margin / 2;
  const numbered = (/** @type {number} */ count, /** @type {string} */ along, /** @type {string} */ across) => Array.from({ length: count }, (_, i) =>
    svg("text", { class: "number", "font-size": margin * 0.6, [along]: (i + 0.5) * SQUARE, [across]: edge }, [String(i + 1)]));
  const numbers = [...numbered(grid.columns, "x", "y"), ...numbered(grid.rows, "y", "x")];
  const cellOf = (/** @type {number} */ option) => Math.floor(option / size);

  const draw = (/** @type {Scene} */ { step, item: inHand, option, isOver, chosen }) => {
    const values = [...givens];
    const isRefused = option >= 0 && step?.kind !== "place";
    for (const shown of isRefused ? [...chosen, option] : chosen) if (cellOf(shown) < cells.length) values[cellOf(shown)] = (shown % size) + 1;
    const item = grid.clash ? -1 : inHand;
    const unit = problem.items[item]?.unit?.cells ?? [];
    const rival = step?.kind === "reject" ? problem.rivalOf(chosen, option)?.rival : undefined;
    const conflicts = grid.clash?.cells ?? (rival === undefined ? [] : [cellOf(rival)]);
    cells.forEach((square, cell) => {
      const classes = {
        cell: true,
        given: givens[cell],
        solved: !givens[cell] && values[cell] && (isOver || step?.kind === "solution"),
        active: cell === item || cell === cellOf(option) || unit.includes(cell),
        refused: isRefused && cell === cellOf(option),
        conflict: conflicts.includes(cell),
      };
      paint(square, classes, symbols[values[cell] - 1] ?? "");
    });
  };
  return { element: svg("svg", frameOf(grid, margin), [...cells.map((cell) => cell.group), ...wallsOf(grid), ...numbers]), draw };
}

/** @param {Problem} problem @param {Tray} tray @returns {View} */
function trayOf({ items, options }, tray) {
  const element = html("div", { class: "board packing" });
  const key = keyOfPieces(tray);
  const placed = (/** @type {number[]} */ some) => some.flatMap((option) => options[option].placement ?? []);
  const draw = (/** @type {Scene} */ { step, item, option, chosen }) => {
    const inHand = item >= 0 ? [items[item].cell ?? []].flat() : option >= 0 && placed([option])[0].cells;
    const isSetback = item >= 0 ? step?.branches === 0 : step?.kind !== "place";
    const marked = inHand ? { [isSetback ? "removed" : "active"]: inHand } : {};
    element.replaceChildren(trayPicture(tray, placed(chosen), marked), key);
  };
  return { element, draw };
}
