// Draws a matrix with its links: a column for each item, a row for each option. A node that leaves its column steps
// aside, and the column's link passes it by. Of a large matrix it draws the part round the item in hand.
/* global html, svg, restyle, counted */
/* exported linksOf */

/** Lengths are in pixels at the smallest scale, at which labels are still legible. What does not fit then scrolls. */
const LINKS = { most: 72, few: 10, column: 11, wideColumn: 17, row: 12, radius: 2.8, character: 6.2, longestName: 22 };

/** @param {string} name */
function shortened(name) {
  return name.length > LINKS.longestName ? `${name.slice(0, LINKS.longestName - 1)}…` : name;
}

/**
 * A row that has further items than these trails off to the right.
 * @param {Problem} problem @param {number[]} items @param {number[]} options @returns {View}
 */
function matrixOf(problem, items, options) {
  const room = (/** @type {string[]} */ names) => Math.max(0, ...names.map((name) => shortened(name).length)) * LINKS.character;
  const [left, tall] = [room(options.map((option) => problem.options[option].name)) + 12, room(items.map((item) => problem.items[item].name))];
  const columnWidth = items.length <= LINKS.few ? LINKS.wideColumn : LINKS.column;
  const upright = tall < columnWidth;
  const pitch = LINKS.row;
  const xOf = (/** @type {number} */ item) => (items.indexOf(item) + 0.5) * columnWidth;
  const yOf = (/** @type {number} */ option) => (options.indexOf(option) + 1) * pitch + 6;

  const columns = items.map((item) => {
    const x = xOf(item);
    /** @type {Attributes} */
    const place = upright ? { x, y: -11, "text-anchor": "middle" } : { transform: `translate(${x} -7) rotate(-90)` };
    const link = svg("line", { x1: x, x2: x, y1: 0, y2: 0 });
    const head = svg("rect", { x: x - 4, y: -4, width: 8, height: 8, rx: problem.items[item].primary ? 0 : 4 });
    return { item, link, group: svg("g", {}, [link]), heading: svg("g", {}, [head, svg("text", place, [shortened(problem.items[item].name)])]) };
  });
  const rows = options.map((option) => {
    const { name, items: own } = problem.options[option];
    const [xs, y] = [own.filter((item) => items.includes(item)).map(xOf), yOf(option)];
    const rest = xs.length < own.length ? [svg("line", { class: "rest", x1: Math.max(...xs), x2: items.length * columnWidth + 4, y1: y, y2: y })] : [];
    const link = svg("line", { x1: Math.min(...xs), x2: Math.max(...xs), y1: y, y2: y });
    const nodes = svg("g", { class: "nodes" }, [link, ...rest, ...xs.map((cx) => svg("circle", { cx, cy: y, r: LINKS.radius }))]);
    const band = svg("rect", { x: -left, y: y - pitch / 2, width: left + items.length * columnWidth, height: pitch });
    return { option, band, group: svg("g", {}, [svg("text", { x: -4, y, "text-anchor": "end" }, [shortened(name)]), nodes]) };
  });
  const across = svg("path", { class: "across" });

  const draw = (/** @type {Scene} */ { item: active, option: moved, chosen, now, before }) => {
    const holds = (/** @type {number} */ option, /** @type {number} */ item) => now.live[option] && problem.options[option].items.includes(item);
    for (const { item, link, group, heading } of columns) {
      link.setAttribute("y2", String(Math.max(0, ...options.filter((option) => holds(option, item)).map(yOf))));
      const [is, was] = [now.covered[item], before.covered[item]];
      for (const part of [group, heading]) restyle(part, { column: true, covered: is, removed: is > was, restored: is < was, active: item === active });
    }
    for (const { option, band, group } of rows) {
      const [is, was, taken] = [now.live[option], before.live[option], chosen.includes(option)];
      restyle(group, { row: true, taken, gone: !is && !taken, removed: is < was && !taken, restored: is > was });
      restyle(band, { band: true, taken, active: holds(option, active) });
    }
    // The list of open items arches over those that have left it.
    const xs = items.filter((item) => problem.items[item].primary && !now.covered[item]).map(xOf);
    across.setAttribute("d", xs.slice(1).map((x, i) => `M${xs[i]} 0${x - xs[i] > columnWidth ? `C${xs[i]} 10 ${x} 10 ${x} 0` : `H${x}`}`).join(""));
    const inHand = options.find((option) => option === moved || holds(option, active));
    if (inHand !== undefined) reveal(yOf(inHand));
  };

  const top = (upright ? 10 : tall) + 9;
  const [width, height] = [left + items.length * columnWidth + 4, top + (options.length + 1) * pitch + 4];
  // The headings stay in view while the rows scroll under them.
  const headings = svg("g", {}, [
    svg("rect", { class: "backing", x: -left, y: -top - 1, width, height: top + 6 }),
    across,
    ...columns.map(({ heading }) => heading),
  ]);
  const style = `min-width: ${width}px; max-width: calc(${width}px * var(--enlarged))`;
  const picture = svg("svg", { class: "links", viewBox: `${-left} ${-top} ${width} ${height}`, style, role: "img", "aria-label": "The matrix and its links" },
    [...rows.map(({ band }) => band), ...[...columns, ...rows].map(({ group }) => group), headings]);
  const element = html("div", { class: "matrix", tabindex: 0, role: "group", "aria-label": "The matrix" }, [picture]);
  const scale = () => picture.clientWidth / width || 1;
  element.addEventListener("scroll", () => headings.setAttribute("transform", `translate(0 ${element.scrollTop / scale()})`));
  const reveal = (/** @type {number} */ y) => {
    const isInView = (y - pitch) * scale() >= element.scrollTop && (top + y + pitch) * scale() <= element.scrollTop + element.clientHeight;
    if (!isInView) element.scrollTop = (y - 3 * pitch) * scale();
  };
  return { element, draw };
}

/**
 * The options of the item in hand and all their items; then, if there is room, the other options of those items, which
 * are the ones that a choice here removes.
 * @param {Replay} replay @param {Scene} scene
 */
function neighbourhoodOf(replay, { state }) {
  const { options, items } = replay.problem;
  const { item, option: current, past } = state.level;
  const { live } = replay.residueAtChoice(state);
  const liveWith = (/** @type {Set<number>} */ some) => [...options.keys()].filter((option) => live[option] && options[option].items.some((own) => some.has(own)));
  const own = liveWith(new Set([item]));
  const page = Math.floor(Math.max(own.indexOf(current >= 0 ? current : (past?.option ?? -1)), 0) / LINKS.most);
  const rows = own.slice(page * LINKS.most, (page + 1) * LINKS.most);
  const columns = [...new Set([item, ...rows.flatMap((option) => options[option].items)])].slice(0, LINKS.most);
  const rivals = liveWith(new Set(columns)).filter((option) => !options[option].items.includes(item));
  const hasRoom = rivals.length > 0 && own.length + rivals.length <= LINKS.most;
  const some = rows.length < own.length ? `${rows.length} of its ` : own.length > 0 ? "its " : "";
  const caption = `“${shortened(items[item].name)}” with ${some}${counted(own.length, "option")}${hasRoom ? `, and ${counted(rivals.length, "rival")}` : ""}`;
  return { columns, rows: hasRoom ? [...rows, ...rivals] : rows, caption };
}

/** @param {Replay} replay @returns {View} The picture lasts as long as its item is in hand, so that its nodes can dance. */
function nearLinksOf(replay) {
  const [holder, caption] = [html("div"), html("figcaption", { class: "muted" })];
  /** @type {View & {key: string} | null} */
  let shown = null;
  const draw = (/** @type {Scene} */ scene) => {
    const isInHand = scene.step && scene.state.level.parent && !replay.problem.grid?.clash;
    const part = isInHand ? neighbourhoodOf(replay, scene) : { columns: [], rows: [], caption: "The links round the item in hand appear here" };
    const key = JSON.stringify(part);
    if (key !== shown?.key) {
      const hadFocus = holder.contains(document.activeElement);
      shown = { ...matrixOf(replay.problem, part.columns, part.rows), key };
      holder.replaceChildren(shown.element);
      caption.textContent = part.caption;
      if (hadFocus) /** @type {HTMLElement} */ (shown.element).focus({ preventScroll: true });
    }
    shown.draw(scene);
  };
  return { element: html("figure", { class: "near" }, [holder, caption]), draw };
}

/** @param {Replay} replay @returns {View & {isWhole: boolean}} Of all that the givens leave, unless that is too much to draw. */
function linksOf(replay) {
  const { problem } = replay;
  const root = problem.residue({ chosen: [], excluded: [], closed: [] });
  const items = [...problem.items.keys()].filter((item) => (problem.items[item].primary ? !root.covered[item] : root.sizes[item]));
  const options = [...problem.options.keys()].filter((option) => root.live[option]);
  if (Math.max(items.length, options.length) > LINKS.most) return { ...nearLinksOf(replay), isWhole: false };
  const { element, draw } = matrixOf(problem, items, options);
  const caption = html("figcaption", { class: "muted" }, [`${counted(options.length, "option")} down, ${counted(items.length, "item")} across`]);
  return { element: html("figure", {}, [element, caption]), draw, isWhole: true };
}
