// What the plots are made of: scales, axes and markers; and a figure that can be saved as an SVG file.
/* global html, svg */
/* exported Canvas, logScale, linearScale, widthOf, compact, duration, paintOf, markerOf, figureOf */

/**
 * @typedef {{at: (value: number) => number, ticks: number[]}} Scale
 * @typedef {{name: string, look: number}} Keyed `look` numbers an engine's colour and marker.
 * @typedef {{title: string, note: string, legend: Keyed[], draw: (canvas: Canvas) => void, controls?: Element[]}} Plot
 * It is drawn again when one of its controls changes.
 */

const MARKERS = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M-4.5-4.5h9v9h-9z", "M0-6l5.5 10h-11z", "M0 6l5.5-10h-11z", "M0-6l6 6-6 6-6-6z",
  "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z", "M0-7l2 5 5 2-5 2-2 5-2-5-5-2 5-2z", "M6 0l-10 5.5v-11z", "M-6 0l10 5.5v-11z",
  "M-5-5h10l-3.5 5 3.5 5h-10l3.5-5z", "M-6-2.5h12v5h-12z",
];
const COLOURS = 10;
const RULER = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} words @param {number} size In the font of the page, or that of a saved plot if it is wider. */
function widthOf(words, size = 13) {
  return Math.max(...["system-ui", "sans-serif"].map((family) => ((RULER.font = `${size}px ${family}`), RULER.measureText(words).width)));
}

/** @param {string} words @param {number} room Shortened in the middle, since names tend to differ at their ends. */
function fitted(words, room) {
  const letters = [...words];
  for (let kept = Math.min(letters.length >> 1, 60); kept > 0 && widthOf(words) > room; kept--) words = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  return words;
}

/** @param {Keyed} engine @param {boolean} hollow */
function paintOf({ look }, hollow = false) {
  return `mark series-${look % COLOURS}${hollow ? " hollow" : ""}`;
}

/** @param {Keyed} engine @param {number} x @param {number} y @param {boolean} hollow */
function markerOf(engine, x, y, hollow = false) {
  const d = MARKERS[engine.look % MARKERS.length];
  return svg("path", { class: paintOf(engine, hollow), d, transform: `translate(${x} ${y})` });
}

/** @param {number} value As in 0.1, 20k or 1M. */
function compact(value) {
  return value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 }).replace("K", "k");
}

/** @param {number} microseconds In the unit that suits it, as in 2.21 s. */
function duration(microseconds) {
  const rounded = Number(microseconds.toPrecision(3));
  const power = Math.min(Math.max(Math.floor(Math.log10(rounded) / 3), -1), 2);
  return `${(rounded / 1000 ** power).toLocaleString("en-US")} ${["ns", "µs", "ms", "s"][power + 1]}`;
}

/** @param {number[]} values @param {number} from @param {number} to @param {number} room For a tick's label. @returns {Scale} Whole decades. */
function logScale(values, from, to, room = 36) {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))));
  const high = Math.max(Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b))) - 1e-9), low + 1);
  const stride = Math.ceil(((high - low) * room) / Math.abs(to - from));
  return {
    at: (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
    ticks: Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, i) => 10 ** (low + i * stride)),
  };
}

/** @param {number} most @param {number} from @param {number} to @returns {Scale} From 0, with whole ticks. */
function linearScale(most, from, to) {
  const least = Math.max((most * 40) / Math.abs(to - from), 1);
  const decade = 10 ** Math.floor(Math.log10(least));
  const stride = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  return { at: (value) => from + (value / most) * (to - from), ticks: Array.from({ length: Math.floor(most / stride) + 1 }, (_, i) => i * stride) };
}

/** An SVG that grows downwards, with a unit for each pixel so that its labels keep their size. */
class Canvas {
  /** @param {number} width */
  constructor(width) {
    this.element = svg("svg", { class: "chart", role: "img" });
    this.width = width;
    this.left = 70;
    this.right = width - 22;
    /** How much is filled. */
    this.y = 6;
  }

  /** @param {Element[]} marks */
  add(...marks) {
    this.element.append(...marks);
  }

  /** Words that would cross an edge are moved in, or shortened. @param {string} words @param {number} x @param {number} y */
  text(words, x, y, { anchor = "start", classes = "" } = {}) {
    const shown = fitted(words, this.width - (anchor === "start" ? x : 0) - 4);
    const width = widthOf(shown);
    const before = width * ({ middle: 0.5, end: 1 }[anchor] ?? 0);
    const inside = Math.min(Math.max(x, before + 2), this.width - 2 - width + before);
    this.add(svg("text", { x: inside, y: y + 4.5, "text-anchor": anchor, class: classes }, [shown]));
  }

  /** @param {string} words @param {string} classes */
  paragraph(words, classes) {
    const room = Math.floor((this.width - 16) / (classes === "title" ? 9.3 : 7.4));
    for (const line of words.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, "g")) ?? []) this.text(line, 8, (this.y += 19) - 8, { classes });
  }

  /** @param {Keyed[]} engines */
  legend(engines) {
    let x = Infinity;
    for (const engine of engines) {
      const room = 32 + widthOf(engine.name);
      if (x + room > this.width) [x, this.y] = [8, this.y + 22];
      this.add(markerOf(engine, x + 7, this.y - 10));
      this.text(engine.name, x + 19, this.y - 10);
      x += room;
    }
  }

  /** Gives the plot this height, and ends it with an axis. @param {Scale} x @param {number} height @param {string} title */
  horizontalAxis(x, height, title, inWords = compact) {
    const [top, bottom] = [this.y, this.y + height];
    for (const tick of x.ticks) {
      this.add(svg("line", { class: "gridline", x1: x.at(tick), x2: x.at(tick), y1: top, y2: bottom }));
      this.text(inWords(tick), x.at(tick), bottom + 15, { classes: "tick", anchor: "middle" });
    }
    this.text(title, (this.left + this.right) / 2, bottom + 35, { anchor: "middle" });
    this.y = bottom + 49;
  }

  /** Call it before horizontalAxis. @param {Scale} y @param {number} height @param {string} title */
  verticalAxis(y, height, title, inWords = compact) {
    for (const tick of y.ticks) {
      this.add(svg("line", { class: "gridline", x1: this.left, x2: this.right, y1: y.at(tick), y2: y.at(tick) }));
      this.text(inWords(tick), this.left - 6, y.at(tick), { classes: "tick", anchor: "end" });
    }
    this.add(svg("text", { transform: `translate(14 ${this.y + height / 2}) rotate(-90)`, "text-anchor": "middle" }, [fitted(title, height + 16)]));
  }

  /** Labels a row for each engine: beside it, or above it if the names are long. @param {Keyed[]} engines */
  rows(engines) {
    const margin = 34 + Math.max(...engines.map(({ name }) => widthOf(name)));
    const beside = margin < this.width * 0.36;
    const height = beside ? 30 : 46;
    this.left = beside ? margin : 22;
    const middles = engines.map((_, i) => this.y + (i + 1) * height - 15);
    engines.forEach((engine, i) => {
      const y = middles[i] - (beside ? 0 : 21);
      this.add(markerOf(engine, 15, y));
      this.text(engine.name, 27, y);
    });
    return { middles, height: engines.length * height };
  }
}

/** @param {Plot} plot @param {number} width @param {string} corpus If given, the words are drawn too. */
function render(plot, width, corpus = "") {
  const canvas = new Canvas(width);
  if (corpus) {
    canvas.paragraph(plot.title, "title");
    canvas.paragraph(corpus, "");
    canvas.paragraph(plot.note, "tick");
  }
  canvas.legend(plot.legend);
  canvas.y += 10;
  plot.draw(canvas);
  canvas.element.setAttribute("viewBox", `0 0 ${width} ${canvas.y}`);
  canvas.element.setAttribute("aria-label", plot.title);
  return { picture: canvas.element, height: canvas.y };
}

/** The file has no style sheet, so each mark gets its computed style. @param {Plot} plot @param {string} corpus As in "NAME: 50 puzzles". */
function save(plot, corpus) {
  const width = 640;
  const { picture, height } = render(plot, width, corpus);
  picture.prepend(svg("rect", { class: "ground", width, height }));
  const stage = document.body.appendChild(html("div", { class: "light" }, [picture]));
  for (const mark of Array.from(picture.children)) {
    const style = getComputedStyle(mark);
    const own = mark.tagName === "text" ? ["font-size", "font-weight"] : ["stroke", "stroke-width", "stroke-dasharray", "opacity"];
    for (const name of ["fill", ...own]) mark.setAttribute(name, style.getPropertyValue(name));
  }
  stage.remove();
  picture.prepend(svg("title", {}, [plot.title]));
  for (const [name, value] of Object.entries({ width, height, "font-family": "sans-serif" })) picture.setAttribute(name, String(value));
  const href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  const words = `${corpus.slice(0, corpus.lastIndexOf(": ")).slice(-120)} ${plot.title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  html("a", { href, download: `${words.join("-")}.svg` }).click();
}

/** @param {Plot} plot @param {string} corpus */
function figureOf(plot, corpus) {
  const button = html("button", { type: "button", "aria-label": `Save SVG: ${plot.title}` }, ["Save SVG"]);
  button.addEventListener("click", () => save(plot, corpus));
  const holder = html("div");
  const draw = () => holder.replaceChildren(render(plot, Math.min(Math.max(innerWidth - 52, 260), 500)).picture);
  draw();
  addEventListener("resize", draw);
  const caption = html("figcaption", {}, [button, html("h3", {}, [plot.title]), html("p", { class: "muted" }, [plot.note]), ...(plot.controls ?? [])]);
  caption.addEventListener("change", draw);
  return html("figure", { class: "plot" }, [caption, holder]);
}
