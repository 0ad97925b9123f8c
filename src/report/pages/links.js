// Draws the matrix of a small problem with its links: a column for each item, a row for each option. A node that
// leaves its column steps aside, and the column's link passes it by.
/* global html, svg, restyle */
/* exported linksOf */

const LINKS = { most: 72, column: 12, row: 9, radius: 2.6, character: 5.3, longestName: 22 };

/** @param {string} name */
function shortened(name) {
  return name.length > LINKS.longestName ? `${name.slice(0, LINKS.longestName - 1)}…` : name;
}

/** @param {Problem} problem @returns {View | null} Of what the givens leave, unless that is too much to draw. */
function linksOf(problem) {
  const root = problem.residue({ chosen: [], excluded: [], closed: [] });
  const items = [...problem.items.keys()].filter((item) => (problem.items[item].primary ? !root.covered[item] : root.sizes[item]));
  const options = [...problem.options.keys()].filter((option) => root.live[option]);
  if (Math.max(items.length, options.length) > LINKS.most || items.length === 0) return null;

  const room = (/** @type {string[]} */ names) => Math.max(0, ...names.map((name) => shortened(name).length)) * LINKS.character;
  const [left, tall] = [room(options.map((option) => problem.options[option].name)) + 8, room(items.map((item) => problem.items[item].name))];
  const upright = tall < LINKS.column;
  const pitch = options.length > 24 ? LINKS.row : LINKS.column;
  const xOf = (/** @type {number} */ item) => (items.indexOf(item) + 0.5) * LINKS.column;
  const yOf = (/** @type {number} */ option) => (options.indexOf(option) + 1) * pitch + 4;

  const columns = items.map((item) => {
    const x = xOf(item);
    /** @type {Attributes} */
    const place = upright ? { x, y: -11, "text-anchor": "middle" } : { transform: `translate(${x} -7) rotate(-90)` };
    const link = svg("line", { x1: x, x2: x, y1: 0, y2: 0 });
    const head = svg("rect", { x: x - 4, y: -4, width: 8, height: 8, rx: problem.items[item].primary ? 0 : 4 });
    return { item, link, group: svg("g", {}, [link, head, svg("text", place, [shortened(problem.items[item].name)])]) };
  });
  const rows = options.map((option) => {
    const { name, items: own } = problem.options[option];
    const [xs, y] = [own.map(xOf), yOf(option)];
    const link = svg("line", { x1: Math.min(...xs), x2: Math.max(...xs), y1: y, y2: y });
    const nodes = svg("g", { class: "nodes" }, [link, ...xs.map((cx) => svg("circle", { cx, cy: y, r: LINKS.radius }))]);
    const band = svg("rect", { x: -left, y: y - pitch / 2, width: left + items.length * LINKS.column, height: pitch });
    return { option, band, group: svg("g", {}, [svg("text", { x: -4, y, "text-anchor": "end" }, [shortened(name)]), nodes]) };
  });
  const across = svg("path", { class: "across" });

  const draw = (/** @type {Scene} */ { step, chosen, now, before }) => {
    const active = step?.kind === "choose" ? step.subject : -1;
    const holds = (/** @type {number} */ option, /** @type {number} */ item) => now.live[option] && problem.options[option].items.includes(item);
    for (const { item, link, group } of columns) {
      link.setAttribute("y2", String(Math.max(0, ...options.filter((option) => holds(option, item)).map(yOf))));
      const [is, was] = [now.covered[item], before.covered[item]];
      restyle(group, { column: true, covered: is, removed: is > was, restored: is < was, active: item === active });
    }
    for (const { option, band, group } of rows) {
      const [is, was, taken] = [now.live[option], before.live[option], chosen.includes(option)];
      restyle(group, { row: true, taken, gone: !is && !taken, removed: is < was && !taken, restored: is > was });
      restyle(band, { band: true, taken, active: holds(option, active) });
    }
    // The list of open items arches over those that have left it.
    const xs = problem.openItems(now).map(xOf);
    across.setAttribute("d", xs.slice(1).map((x, i) => `M${xs[i]} 0${x - xs[i] > LINKS.column ? `C${xs[i]} 10 ${x} 10 ${x} 0` : `H${x}`}`).join(""));
  };

  const top = (upright ? 10 : tall) + 9;
  const [width, height] = [left + items.length * LINKS.column + 4, top + (options.length + 1) * pitch + 2];
  const picture = { class: "links", viewBox: `${-left} ${-top} ${width} ${height}`, style: `max-width: ${width * 3}px`, role: "img", "aria-label": "The matrix and its links" };
  const marks = [...rows.map(({ band }) => band), across, ...[...columns, ...rows].map(({ group }) => group)];
  return { element: html("figure", {}, [svg("svg", picture, marks)]), draw };
}
