// A grid or a packing's board as it stands at a step.
/* global html, svg, SQUARE, squares, paint, wallsOf, sizeClassOf, trayPicture, keyOfPieces */
/* exported boardOf, trayOf */

/**
 * Something on the page that follows the replay.
 * @typedef {{element: Element, draw: (scene: Scene) => void}} View
 */

/** @param {Problem} problem @param {Grid} grid @returns {View} */
function boardOf(problem, grid) {
  const { size, givens, symbols, units } = grid;
  const cells = squares(size * size, size);
  const margin = size < 9 ? 4 : 7;
  const numbers = symbols.flatMap((_, i) =>
    [{ x: (i + 0.5) * SQUARE, y: -margin / 2 }, { x: -margin / 2, y: (i + 0.5) * SQUARE }].map((at) =>
      svg("text", { class: "number", "font-size": margin * 0.6, ...at }, [String(i + 1)])));
  const side = size * SQUARE + margin + 1;
  const picture = { class: sizeClassOf(grid), viewBox: `${-margin} ${-margin} ${side} ${side}`, role: "img", "aria-label": "The grid" };
  const cellOf = (/** @type {number} */ option) => Math.floor(option / size);

  const draw = (/** @type {Scene} */ { step, item: inHand, option, isOver, chosen }) => {
    const values = [...givens];
    const isRefused = option >= 0 && step?.kind !== "place";
    for (const shown of isRefused ? [...chosen, option] : chosen) values[cellOf(shown)] = (shown % size) + 1;
    const item = grid.clash ? -1 : inHand;
    const unit = item >= cells.length ? units[cellOf(item) - size].cells : [];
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
  return { element: svg("svg", picture, [...cells.map((cell) => cell.group), ...wallsOf(grid), ...numbers]), draw };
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
