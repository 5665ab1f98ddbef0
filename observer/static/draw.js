// Elements are built, and text goes in as text nodes. Nothing here parses a string as HTML.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.onclick = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const badge = (tone, text = tone) => html("span", { class: `badge ${tone}` }, text);

export const row = (cells, attributes = {}) => html("tr", attributes, cells.map((cell) => html("td", {}, cell)));

export const table = (headers, rows) =>
  html("table", {}, html("tr", {}, headers.map((header) => html("th", {}, header))), rows);

export const BOX = { width: 198, height: 46 };
export const MARKS = { forward: "", refusal: "✗ ", compensation: "↩ " };

const fit = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** An event, centred on a point. */
export const box = ({ x, y }, classes, name, detail) =>
  svg("g", { class: `box ${classes}`, transform: `translate(${x} ${y})` },
    svg("title", {}, `${name}: ${detail}`),
    svg("rect", { x: -BOX.width / 2, y: -BOX.height / 2, ...BOX, rx: 8 }),
    svg("text", { class: "name", y: -3 }, fit(name, 23)),
    svg("text", { y: 15 }, fit(detail, 27)));

/** A curve that ends in an arrowhead at `to`, turned by `degrees` from pointing right. */
export const arrow = (path, to, degrees, classes, title = "") =>
  svg("g", { class: classes },
    title && svg("title", {}, title),
    svg("path", { class: "arrow", d: path }),
    svg("path", { class: "head", d: "M0 0 L-9 -5 L-9 5 Z", transform: `translate(${to.x} ${to.y}) rotate(${degrees})` }));
