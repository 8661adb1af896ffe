// Follows the address: nothing is the overview, `#ID` a kernel, and `#ID/new/12` one of its rows.
"use strict";

/** @param {Outcome} report @param {Kernel} kernel @param {Listing | null} listing */
function kernelPage(report, kernel, listing) {
  const at = report.order.findIndex((index) => report.kernels[index] === kernel);
  /** @param {number} step @param {string} label */
  const neighbour = (step, label) => at + step in report.order && html("a", { href: link(report.kernels[report.order[at + step]].id) }, label);
  /** @param {"old" | "new"} side */
  const heading = (side) => html("div", { class: "half" }, html("span", { class: "code" }, report.inputs[side].name && `${side}: ${report.inputs[side].name}`), html("span", {}, "stall yield barriers"));
  const figures = kernel.figures.filter(([, old, now]) => old || now).map((figure) => html("span", { class: "count" }, html("span", { class: "quiet" }, figure[0]), " ", change(figure)));
  const findings = kernel.findings.map((it) => html("li", {}, html("span", { class: `tag ${it.level}` }, `${it.level}: ${it.rule}`), " ",
    html("a", { href: link(kernel.id, it.at) }, prose(it.message)), it.waived && ` (waived: ${it.waived})`));
  return [
    html("nav", {}, html("a", { href: "#" }, "← overview (Esc)"), neighbour(-1, "previous kernel"), neighbour(1, "next kernel")),
    html("h1", { title: kernel.name }, !report.isLint && badge(kernel.verdict), html("code", {}, kernel.short), html("small", {}, `${kernel.arch} · ${kernel.id}`)),
    html("p", {}, figures),
    html("ul", { class: "findings" }, kernel.remarks.map((remark) => html("li", {}, prose(remark))), findings),
    ...(listing
      ? [listing.controls(), html("div", { class: "row heading" }, heading("old"), heading("new"), html("span", { class: "margin" }, "classes")), listing.port, listing.status]
      : [html("p", { class: "quiet" }, "No instruction differs, or the kernel has only one side. ", html("code", {}, "sassdiff decode"), " lists its code.")]),
  ];
}

async function start() {
  /** @type {Outcome} */
  const report = await unpack("data");
  const [front, page] = ["overview", "kernel"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  /** @type {Listing | null} */
  let listing = null;
  let scrolled = 0;
  fill(front, {}, overview(report));

  async function route() {
    const address = location.hash;
    const [id, side, index] = address.slice(1).split("/");
    const at = report.kernels.findIndex((kernel) => kernel.id === id);
    if (at >= 0 && (page.hidden || listing?.kernel !== report.kernels[at])) {
      const packed = await unpack(`listing-${at}`);
      if (address !== location.hash) return;
      listing = packed && new Listing(report, report.kernels[at], packed);
      page.replaceChildren();
      fill(page, {}, kernelPage(report, report.kernels[at], listing));
    }
    if (!front.hidden) scrolled = scrollY;
    [front.hidden, page.hidden] = [at >= 0, at < 0];
    if (at < 0) return scrollTo(0, scrolled);
    listing?.port.focus({ preventScroll: true });
    listing?.select(listing.rowAt({ old: side === "old" ? Number(index) : null, new: side === "new" ? Number(index) : null }));
  }

  addEventListener("hashchange", route);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches("input[type=search], select")) return;
    /** @type {Record<string, () => unknown>} */
    const keys = page.hidden
      ? { "/": () => document.getElementById("search")?.focus() }
      : {
          n: () => listing?.step(1),
          p: () => listing?.step(-1),
          j: () => listing?.select(listing.current + 1),
          k: () => listing?.select(listing.current - 1),
          v: () => listing?.nextValue(),
          Escape: () => (location.hash = ""),
        };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  });
  await route();
  document.body.dataset.ready = "";
}

start();
