// Builds elements. Strings become text nodes, never markup, so a user's names cannot inject anything.
/* exported html, svg, byId, pageData, grouped */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function html(tag, attributes = {}, children = []) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function svg(tag, attributes = {}, children = []) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @returns {unknown} What the program embedded in the page. */
function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}
