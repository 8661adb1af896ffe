// What both views share. Everything from the report enters the page as a text node or an attribute.
"use strict";

/** @typedef {Node | string | number | null | false | undefined} Child */
/** @typedef {{old: number | null, new: number | null}} Place */
/** @typedef {{rule: string, level: string, message: string, waived: string | null, at: Place}} Finding */
/**
 * @typedef {object} Kernel
 * @property {string} id
 * @property {string} name
 * @property {string} short
 * @property {string} arch
 * @property {string} verdict
 * @property {boolean} deviceFunction
 * @property {number} changed
 * @property {[string, number, number][]} figures
 * @property {string[]} remarks
 * @property {Finding[]} findings
 */
/**
 * @typedef {object} Outcome
 * @property {boolean} passed
 * @property {boolean} isLint
 * @property {string} summary
 * @property {Record<"old" | "new", {name: string, toolchain: string | null}>} inputs
 * @property {string[]} caveats
 * @property {string[]} ignored
 * @property {[string, string][]} verdicts Name and meaning.
 * @property {[string, string, string][]} classes Name, best verdict and meaning.
 * @property {[string, number[]][]} architectures
 * @property {{kernel: string, finding: Finding}[]} regressions
 * @property {{summary: string, kernels: number, sites: number, atBest: string, kernel: string, at: Place}[]} patterns
 * @property {Kernel[]} kernels
 * @property {number[]} order Indexes of kernels, worst first.
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes A function is a listener; `false` and `null` leave the attribute out.
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} attributes
 * @param {(Child | Child[])[]} children
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {(Child | Child[])[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id @returns {Promise<any>} */
async function unpack(id) {
  const packed = document.getElementById(id)?.textContent;
  if (!packed) return null;
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Each verdict has a sign of its own, so that colour is never the only difference. @type {Record<string, string>} */
const SIGNS = { identical: "=", renamed: "≈", retimed: "◔", reordered: "⇅", changed: "≠", added: "+", removed: "−" };

/** @param {string} verdict */
function badge(verdict) {
  return html("span", { class: `badge ${verdict}` }, `${SIGNS[verdict]} ${verdict}`);
}

/** A sentence with backticks around code. @param {string} text */
function prose(text) {
  return text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** @param {string} id @param {Place} [at] */
function link(id, at) {
  return `#${id}${at?.new != null ? `/new/${at.new}` : at?.old != null ? `/old/${at.old}` : ""}`;
}

/** @param {number} count */
function number(count) {
  return count.toLocaleString("en-US");
}
