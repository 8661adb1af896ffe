// The first view: verdicts, regressions, patterns, a plot and the table of kernels.
"use strict";

/**
 * A table that shows its first rows, and more on request.
 * @template T
 * @param {Child[]} headings
 * @param {T[]} items
 * @param {(item: T) => Child[]} cells
 * @param {number} first
 */
function table(headings, items, cells, first) {
  const body = html("tbody");
  const more = html("button", { click: () => show(500) });
  /** @param {number} count */
  function show(count) {
    body.append(...items.slice(body.rows.length, body.rows.length + count).map((item) => html("tr", {}, cells(item))));
    more.textContent = `Show more (${number(items.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === items.length;
  }
  show(first);
  return html("div", { class: "scrolls" }, html("table", {}, html("thead", {}, html("tr", {}, headings)), body), more);
}

/** @param {string[]} names A leading `#` aligns a column to the right. */
function headings(...names) {
  return names.map((name) => html("th", { class: name.startsWith("#") && "figure" }, name.replace("#", "")));
}

/** @param {Kernel} kernel @param {string} name */
function figureOf(kernel, name) {
  return kernel.figures.find((figure) => figure[0] === name);
}

/** Old against new. A kernel on the diagonal did not move. @param {Kernel[]} kernels @param {string} name */
function plot(kernels, name) {
  const [size, left, bottom] = [250, 52, 36];
  const points = kernels.flatMap((kernel) => [figureOf(kernel, name)].flatMap((it) => (it ? [{ kernel, old: it[1], now: it[2] }] : [])));
  const values = points.flatMap((point) => [point.old, point.now]);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), 1)];
  const isLog = least > 0 && most > 30 * least;
  const low = isLog ? 10 ** Math.floor(Math.log10(least)) : 0;
  /** @param {number} value */
  const scale = (value) => size * (isLog ? Math.log(value / low) / Math.log(most / low) : value / most);
  const step = [1, 2, 5, 10].map((it) => it * 10 ** Math.floor(Math.log10(most / 5))).find((it) => it >= 1 && most / it <= 5) ?? 1;
  const ticks = Array.from({ length: 9 }, (_, at) => (isLog ? low * 10 ** at : step * at)).filter((tick) => tick <= most);
  const seen = new Set();
  const marks = points.filter(({ old, now }) => !seen.has(`${old} ${now}`) && seen.add(`${old} ${now}`)).map(({ kernel, old, now }) => {
    const shape = now > old ? "m-4 3h8l-4-7z" : now < old ? "m-4-3h8l-4 7z" : "m-1.5-1.5h3v3h-3z";
    const mark = svg("path", { d: `M${scale(old)} ${size - scale(now)}${shape}`, class: now > old ? "rose" : now < old ? "fell" : "level" });
    return svg("a", { href: link(kernel.id), tabindex: -1 }, mark, svg("title", {}, `${kernel.short}: ${old} → ${now}`));
  });
  /** @param {number} tick */
  const short = (tick) => (tick >= 1000 ? `${tick / 1000}k` : String(tick));
  const grid = ticks.flatMap((tick) => [
    svg("path", { class: "grid", d: `M0 ${size - scale(tick)}H${size}M${scale(tick)} 0V${size}` }),
    svg("text", { x: -6, y: size - scale(tick) + 4, "text-anchor": "end" }, short(tick)),
    svg("text", { x: scale(tick), y: size + 15, "text-anchor": "middle" }, short(tick)),
  ]);
  const [rose, fell] = [points.filter((it) => it.now > it.old).length, points.filter((it) => it.now < it.old).length];
  const caption = `▲ rose in ${rose}, ▼ fell in ${fell}, level in ${points.length - rose - fell}`;
  return html("figure", {},
    svg("svg", { class: "plot", viewBox: `${-left} -10 ${size + left + 14} ${size + bottom + 10}`, role: "img", "aria-label": `${name}: ${caption}` },
      grid, svg("path", { class: "diagonal", d: `M0 ${size}L${size} 0` }), marks,
      svg("text", { x: size / 2, y: size + 32, "text-anchor": "middle" }, "old"),
      svg("text", { x: -size / 2, y: -40, transform: "rotate(-90)", "text-anchor": "middle" }, "new")),
    html("figcaption", {}, caption));
}

/** @param {Outcome} report @param {string[]} metrics */
function kernelTable(report, metrics) {
  const worstFirst = report.order.map((at) => report.kernels[at]);
  const place = html("div");
  const search = html("input", { type: "search", id: "search", placeholder: "Search names, ids and rules  ( / )", "aria-label": "Search kernels", input: draw });
  /** @param {string} label @param {string[]} options */
  const choice = (label, options) => html("select", { "aria-label": label, change: draw }, html("option", { value: "" }, label), options.map((it) => html("option", {}, it)));
  const verdict = choice("Any verdict", report.verdicts.map(([name]) => name));
  const arch = choice("Any architecture", report.architectures.map(([name]) => name));
  const shown = metrics.filter((name) => ["instructions", "registers", "stack bytes", "occupancy"].includes(name));
  /** @param {string} name @returns {(kernel: Kernel) => number} */
  const growth = (name) => (kernel) => ((figure) => (figure ? figure[1] - figure[2] : 0))(figureOf(kernel, name));
  /** @type {Record<string, (kernel: Kernel) => number | string>} */
  const keys = {
    verdict: (kernel) => -report.verdicts.findIndex(([name]) => name === kernel.verdict),
    kernel: (kernel) => kernel.name,
    arch: (kernel) => kernel.arch,
    edited: (kernel) => -kernel.changed,
    ...Object.fromEntries(shown.map((name) => [name, growth(name)])),
    findings: (kernel) => -kernel.findings.length,
  };
  let [sortedBy, direction] = ["", 1];
  /** @param {string} name */
  function heading(name) {
    const sort = () => {
      [sortedBy, direction] = [name, sortedBy === name ? -direction : 1];
      draw();
      /** @type {HTMLElement} */ (place.querySelector("[aria-sort] button")).focus();
    };
    const order = sortedBy === name && (direction > 0 ? "ascending" : "descending");
    return html("th", { class: (name === "edited" || shown.includes(name)) && "figure", "aria-sort": order }, html("button", { click: sort }, name));
  }
  /** @param {Kernel} kernel */
  const cells = (kernel) => [
    html("td", {}, !report.isLint && badge(kernel.verdict)),
    html("td", { class: "name" }, html("a", { href: link(kernel.id), title: kernel.name }, kernel.short), kernel.deviceFunction && " (device function)"),
    html("td", {}, kernel.arch),
    html("td", { class: "figure" }, kernel.changed > 0 && number(kernel.changed)),
    ...shown.map((name) => html("td", { class: "figure" }, change(figureOf(kernel, name)))),
    html("td", {}, kernel.findings.map((it) => html("span", { class: `tag ${it.level}`, title: `${it.level}: ${it.message}` }, it.rule))),
  ];
  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const kernels = worstFirst.filter((kernel) => {
      const text = `${kernel.id} ${kernel.name} ${kernel.findings.map((it) => `${it.rule} ${it.level}`)}`.toLowerCase();
      return words.every((word) => text.includes(word)) && [kernel.verdict, ""].includes(verdict.value) && [kernel.arch, ""].includes(arch.value);
    });
    const key = keys[sortedBy];
    if (key) kernels.sort((a, b) => direction * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
    place.replaceChildren(kernels.length ? table(Object.keys(keys).map(heading), kernels, cells, 100) : html("p", {}, "No kernel matches."));
  }
  draw();
  return html("section", { id: "kernels" }, html("h2", {}, "Kernels"), html("div", { class: "controls" }, search, verdict, arch), place);
}

/** @param {[string, number, number] | undefined} figure */
function change(figure) {
  if (!figure || figure[1] === figure[2]) return figure && html("span", { class: "quiet" }, number(figure[2]));
  return `${number(figure[1])} → ${number(figure[2])}`;
}

/** @param {Outcome} report */
function overview(report) {
  const byId = new Map(report.kernels.map((kernel) => [kernel.id, kernel]));
  const metrics = [...new Set(report.kernels.flatMap((kernel) => kernel.figures.map(([name]) => name)))];
  /** @param {"old" | "new"} side */
  const source = (side) => [html("code", {}, report.inputs[side].name), report.inputs[side].toolchain && ` (${report.inputs[side].toolchain})`];
  const bars = report.architectures.map(([arch, counts]) => {
    const present = report.verdicts.map(([name, meaning], at) => ({ name, meaning, count: counts[at] })).filter((it) => it.count);
    return html("div", { class: "architecture" }, html("b", {}, arch),
      html("div", {},
        html("div", { class: "bar", "aria-hidden": true }, present.map((it) => html("i", { class: it.name, style: `flex:${it.count}` }))),
        present.map((it) => html("span", { class: "count", title: it.meaning }, html("b", {}, number(it.count)), " ", badge(it.name)))));
  });
  const regressions = table(headings("rule", "kernel", "what"), report.regressions, ({ kernel, finding }) => [
    html("td", {}, html("span", { class: "tag regression" }, finding.rule)),
    html("td", { class: "name" }, html("a", { href: link(kernel, finding.at), title: byId.get(kernel)?.name }, byId.get(kernel)?.short)),
    html("td", {}, prose(finding.message)),
  ], 6);
  /** @param {boolean} onlyOnce */
  const patterns = (onlyOnce) => table(headings("edit", "at best", "#kernels", "#places"), report.patterns.filter((it) => !onlyOnce || it.sites === 1), (it) => [
    html("td", {}, html("a", { href: link(it.kernel, it.at) }, prose(it.summary))),
    html("td", {}, badge(it.atBest)),
    html("td", { class: "figure" }, number(it.kernels)),
    html("td", { class: "figure" }, number(it.sites)),
  ], 12);
  const [patternPlace, plotPlace] = [html("div", {}, patterns(false)), html("div", {}, metrics.length > 0 && plot(report.kernels, metrics[0]))];
  const once = html("input", { type: "checkbox", change: () => patternPlace.replaceChildren(patterns(once.checked)) });
  const metric = html("select", { "aria-label": "Metric", change: () => plotPlace.replaceChildren(plot(report.kernels, metric.value)) }, metrics.map((it) => html("option", {}, it)));
  return [
    html("header", {},
      html("h1", {}, html("span", { class: `outcome ${report.passed ? "identical" : "changed"}` }, report.passed ? "passed" : "failed"), report.summary),
      html("p", {}, !report.isLint && [...source("old"), " → "], source("new")),
      report.caveats.map((caveat) => html("p", { class: "quiet" }, prose(caveat)))),
    !report.isLint && html("section", {}, bars),
    report.regressions.length > 0 && html("section", { id: "regressions" }, html("h2", {}, "Regressions"), regressions),
    html("div", { class: "columns" },
      report.patterns.length > 0 && html("section", { id: "patterns" }, html("h2", {}, "Patterns", html("label", {}, once, " only those that occur once")), patternPlace),
      metrics.length > 0 && html("section", { id: "plot" }, html("h2", {}, "Old against new", metric), plotPlace)),
    kernelTable(report, metrics),
  ];
}
