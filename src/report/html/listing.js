// The second view: one kernel, old and new side by side. Only the rows in sight are in the document.
"use strict";

const ROW = 20;
const LANE = 9;
const CONTEXT = 3;

/**
 * @typedef {object} Side
 * @property {(number | null)[]} rows For each row, its instruction.
 * @property {number[]} rowOf
 * @property {number[]} offsets
 * @property {string[]} texts
 * @property {(number | null)[]} controls
 * @property {number[]} depths
 * @property {number[][]} values For each instruction: gap, length and value of each register.
 * @property {Map<number, string>} sources
 * @property {number[][]} waits Producer, waiter and lane.
 * @property {string[]} counters
 */

/** Undoes the packing of `Columns` in mod.rs. @param {any} packed @returns {Side} */
function inflate(packed) {
  const last = [0, 0, 0, 0];
  /** @type {Side} */
  const side = { ...packed, sources: new Map(packed.sources), rowOf: [], waits: [] };
  side.rows = side.rows.map((step) => (step === null ? null : (last[0] += step)));
  side.rows.forEach((index, row) => index !== null && (side.rowOf[index] = row));
  side.offsets = side.offsets.map((step) => (last[1] += step));
  side.values = side.values.map((marks) => marks.map((mark, at) => (at % 3 === 2 ? (last[2] += mark) : mark)));
  for (let at = 0; at < packed.waits.length; at += 3) {
    last[3] += packed.waits[at];
    side.waits.push([last[3] - packed.waits[at + 1], last[3], packed.waits[at + 2]]);
  }
  return side;
}

/** The tokens of `text` that `other` has no counterpart for. @param {string} text @param {string} other */
function differing(text, other) {
  const [a, b] = [text, other].map((it) => (it.match(/[\w%]+|[^]/g) ?? []).slice(0, 300));
  const common = a.map(() => b.map(() => 0));
  /** @param {number} i @param {number} j */
  const at = (i, j) => common[i]?.[j] ?? 0;
  for (let i = a.length; i--; ) for (let j = b.length; j--; ) common[i][j] = a[i] === b[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
  /** @type {boolean[]} */
  const marks = [];
  for (let i = 0, j = 0; i < a.length; ) {
    if (a[i] !== b[j] && j < b.length && at(i, j + 1) > at(i + 1, j)) j++;
    else marks.push(...Array(a[i].length).fill(a[i++] !== b[j] || !++j));
  }
  return marks;
}

class Listing {
  /** @param {Outcome} report @param {Kernel} kernel @param {any} packed */
  constructor(report, kernel, [old, now, classes, explanations]) {
    this.report = report;
    this.kernel = kernel;
    this.sides = [inflate(old), inflate(now)];
    const [before, after] = this.sides;
    after.rows.forEach((index, row) => index !== null && (after.texts[index] ||= before.texts[before.rows[row] ?? 0]));
    /** @type {number[]} */
    this.classes = classes;
    /** @type {Map<number, string>} */
    this.explanations = new Map(explanations);
    /** @param {(it: [string, string, string]) => boolean} test */
    const mask = (test) => report.classes.reduce((bits, it, at) => bits | (Number(test(it)) << at), 0);
    this.moved = mask(([name]) => name === "moved");
    // In a kernel that changed, the milder classes start out hidden, so that the edit stands out.
    const edits = mask(([, atBest]) => atBest === "changed");
    this.hidden = mask(([name]) => report.ignored.includes(name)) | (classes.length > 100 && this.classes.some((it) => it & edits) ? ~edits : 0);
    /** @type {Set<number>} */
    this.opened = new Set(kernel.findings.map((it) => this.rowAt(it.at)));
    /** What is on each line: a row, or a fold of rows. @type {{row: number, folded: number}[]} */
    this.lines = [];
    /** @type {number[]} */
    this.lineOf = [];
    this.current = -1;
    this.value = -1;
    this.isFolded = true;
    this.canvas = html("div", { class: "canvas" });
    this.status = html("p", { class: "status", "aria-live": "polite" }, "n and p step through changes; j and k go row by row; v follows a register.");
    this.port = html("div", { class: "port", tabindex: 0, role: "region", "aria-label": "Listing", scroll: () => this.draw() }, this.canvas);
    new ResizeObserver(() => this.draw()).observe(this.port);
    this.fold();
  }

  /** @param {Place} at */
  rowAt(at) {
    return (at.new !== null ? this.sides[1].rowOf[at.new] : this.sides[0].rowOf[at.old ?? -1]) ?? -1;
  }

  /** @param {number} bits */
  names(bits) {
    return this.report.classes.filter((_, at) => (bits >> at) & 1).reverse();
  }

  controls() {
    const counts = this.report.classes.map((_, at) => this.classes.filter((bits) => (bits >> at) & 1).length);
    const toggles = this.report.classes.map(([name, atBest, meaning], at) => counts[at] > 0 && html("label", { class: `toggle ${atBest}`, title: meaning },
      html("input", { type: "checkbox", checked: !((this.hidden >> at) & 1) && "", change: () => { this.hidden ^= 1 << at; this.fold(); } }), ` ${name} `, html("small", {}, number(counts[at]))));
    const folding = html("input", { type: "checkbox", id: "fold", checked: "", change: () => { this.isFolded = folding.checked; this.fold(); } });
    return html("div", { class: "controls" }, html("button", { click: () => this.step(-1) }, "↑ previous (p)"), html("button", { click: () => this.step(1) }, "↓ next (n)"),
      html("label", { class: "toggle" }, folding, " fold equal runs"), toggles.reverse());
  }

  fold() {
    const isShown = this.classes.map(() => !this.isFolded);
    this.classes.forEach((bits, row) => (bits & ~this.hidden || this.opened.has(row)) && isShown.fill(true, Math.max(0, row - CONTEXT), row + CONTEXT + 1));
    this.lines = [];
    isShown.forEach((shown, row) => {
      const last = this.lines.at(-1);
      if (!shown && last?.folded) last.folded++;
      else this.lines.push({ row, folded: Number(!shown && !(isShown[row + 1] ?? true)) });
      this.lineOf[row] = this.lines.length - 1;
    });
    this.canvas.style.height = `${this.lines.length * ROW}px`;
    this.draw();
  }

  /** @param {number} row @param {boolean} [scrolls] */
  select(row, scrolls = true) {
    if (!(row in this.classes)) return;
    this.current = row;
    if (this.lines[this.lineOf[row]].folded) {
      this.opened.add(row);
      this.fold();
    }
    const top = this.lineOf[row] * ROW;
    if (scrolls && (top < this.port.scrollTop + ROW || top > this.port.scrollTop + this.port.clientHeight - 2 * ROW)) this.port.scrollTop = top - this.port.clientHeight / 3;
    const words = this.names(this.classes[row]).map(([name, , meaning]) => `${name}: ${(["barrier", "encoding"].includes(name) && this.explanations.get(row)) || meaning}`);
    this.status.replaceChildren(...prose(words.join("  ·  ") || "No difference."));
    history.replaceState(null, "", this.linkTo(row));
    this.draw();
  }

  /** @param {number} row */
  linkTo(row) {
    return link(this.kernel.id, { old: this.sides[0].rows[row], new: this.sides[1].rows[row] });
  }

  /** To the start of the next or previous run of changes. @param {number} direction */
  step(direction) {
    /** @param {number} row */
    const differs = (row) => (this.classes[row] ?? 0) & ~this.hidden;
    let row = this.current + direction;
    while (row in this.classes && !(differs(row) && !differs(row - 1))) row += direction;
    this.select(row);
  }

  /** Lights up the next register of the current row. */
  nextValue() {
    const values = [...new Set(this.sides.flatMap((side) => side.values[side.rows[this.current] ?? -1]?.filter((_, at) => at % 3 === 2) ?? []))];
    this.value = values[values.indexOf(this.value) + 1] ?? -1;
    this.draw();
  }

  /** @param {Side} side @param {number} index @param {boolean[]} marks */
  code(side, index, marks) {
    const [text, values] = [side.texts[index], side.values[index]];
    /** @param {number} from @param {number} to */
    const pieces = (from, to) => {
      const found = [];
      for (let start = from, end = from + 1; start < to; end++) {
        if (end < to && !marks[end] === !marks[start]) continue;
        found.push(marks[start] ? html("mark", {}, text.slice(start, end)) : text.slice(start, end));
        start = end;
      }
      return found;
    };
    const code = html("span", { class: "code", title: text.length > 44 && text });
    let at = 0;
    for (let mark = 0; mark < values.length; mark += 3) {
      const [start, value] = [at + values[mark], values[mark + 2]];
      const click = () => { this.value = this.value === value ? -1 : value; };
      code.append(...pieces(at, start), html("span", { class: value === this.value ? "register lit" : "register", click }, pieces(start, (at = start + values[mark + 1]))));
    }
    return fill(code, {}, [pieces(at, text.length)]);
  }

  /** @param {number} which @param {number} row @param {boolean} differs */
  half(which, row, differs) {
    const [side, other] = [this.sides[which], this.sides[1 - which]];
    const [index, partner] = [side.rows[row], other.rows[row]];
    if (index === null) return html("div", { class: "half absent" });
    const [control, otherControl] = [side.controls[index], partner === null ? null : other.controls[partner]];
    /** @param {number} mask @param {string | number} text @param {string} title */
    const field = (mask, text, title) => html(differs && control !== null && otherControl !== null && (control ^ otherControl) & mask ? "mark" : "span", { class: "field", title }, text);
    const depth = Math.min(side.depths[index], 4);
    const brackets = Array.from({ length: depth }, (_, level) =>
      html("i", { class: `${(side.depths[index - 1] ?? 0) <= level ? "opens" : ""} ${(side.depths[index + 1] ?? 0) <= level ? "closes" : ""}` }));
    return html("div", { class: `half ${differs && partner === null ? ["gone", "come"][which] : ""}` },
      html("span", { class: "loops", title: depth > 0 && `loop depth ${side.depths[index]}` }, brackets),
      html("a", { class: "offset", href: this.linkTo(row), tabindex: -1 }, side.offsets[index].toString(16).padStart(4, "0")),
      this.code(side, index, differs && partner !== null ? differing(side.texts[index], other.texts[partner]) : []),
      html("span", { class: "source" }, side.sources.get(index)),
      control !== null && [field(15, control & 15, "stall"), field(16, control & 16 ? "" : "Y", "yield")],
      html("span", { class: "lanes" }));
  }

  /** A dot where a barrier is set, a ring where it is waited for, and a line between. @param {Side} side @param {number} first @param {number} last */
  lanes(side, first, last) {
    /** @param {number} index */
    const y = (index) => (Math.max(first - 2, Math.min(last + 2, this.lineOf[side.rowOf[index]])) - first + 0.5) * ROW;
    /** @param {number} index */
    const isDrawn = (index) => !this.lines[this.lineOf[side.rowOf[index]]].folded;
    /** @type {Map<string, Element>} */
    const shapes = new Map();
    const height = (last - first) * ROW;
    for (const [producer, waiter, lane] of side.waits) {
      const [x, from, to] = [(lane + 0.5) * LANE, y(producer), y(waiter)];
      if (Math.max(from, to) < 0 || Math.min(from, to) > height || !(isDrawn(producer) || isDrawn(waiter))) continue;
      const title = () => svg("title", {}, side.counters[lane]);
      const isCurrent = [producer, waiter].some((index) => side.rowOf[index] === this.current);
      shapes.set(`${x} ${from} ${to}`, svg("path", { d: `M${x} ${from}V${to}`, class: `${waiter > producer ? "" : "back"} ${isCurrent ? "current" : ""}` }, title()));
      if (isDrawn(waiter)) shapes.set(`waits ${x} ${to}`, svg("circle", { cx: x, cy: to, r: 3.4, class: "waits" }, title()));
      if (isDrawn(producer)) shapes.set(`sets ${x} ${from}`, svg("circle", { cx: x, cy: from, r: 2.3, class: "sets" }, title()));
    }
    return svg("svg", { width: 7 * LANE, height, "aria-hidden": true }, [...shapes].sort(([a], [b]) => Number(a[0] > "9") - Number(b[0] > "9") || Number(a[0] === "s") - Number(b[0] === "s")).map(([, shape]) => shape));
  }

  /** @param {{row: number, folded: number}} line */
  line({ row, folded }) {
    if (folded) {
      const open = () => { for (let at = row; at < row + Math.min(folded, 200); at++) this.opened.add(at); this.fold(); };
      return html("button", { class: "row fold", click: open }, `⋯ ${number(folded)} rows`);
    }
    const names = this.names(this.classes[row] & ~this.hidden);
    const from = this.sides[0].rows[row];
    // A moved instruction links to where it used to follow.
    const origin = (this.classes[row] & this.moved) !== 0 && from !== null && html("a", { href: this.linkTo(this.sides[0].rowOf[Math.max(0, from - 1)]), title: "Moved here. Go to the instruction that it used to follow." }, "⇅");
    const explanation = names.length > 0 && this.explanations.get(row);
    return html("div", { class: `row ${names[0]?.[1] ?? ""} ${row === this.current ? "current" : ""}`, click: () => this.select(row, false) },
      this.half(0, row, names.length > 0), this.half(1, row, names.length > 0),
      html("span", { class: "margin", title: explanation }, origin, origin && " ", names.map(([name]) => name).join(" ")));
  }

  draw() {
    const first = Math.max(0, Math.floor(this.port.scrollTop / ROW) - 4);
    const last = Math.min(this.lines.length, first + Math.ceil(this.port.clientHeight / ROW) + 9);
    const lanes = html("div", { class: "row overlay" }, this.sides.map((side) => html("div", { class: "half" }, this.lanes(side, first, last))), html("span", { class: "margin" }));
    this.canvas.replaceChildren(html("div", { class: "window", style: `top:${first * ROW}px` }, this.lines.slice(first, last).map((line) => this.line(line)), lanes));
  }
}
