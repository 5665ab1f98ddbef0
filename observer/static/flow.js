// The flow graph: a column for each role, with the events that it emits, each below its causes.
import { MARKS, arrow, badge, html, row, svg, table, track } from "./draw.js";

const BOX = { width: 152, height: 34 }, COLUMN = 200, ROW = 48, LEFT = 6, TOP = 26;
const isLocal = (input) => input === input.toLowerCase();

function linksOf({ edges, traffic }) {
  const links = edges.flatMap(({ role, on, emits }) => (emits.length ? emits : [null]).map((event) => ({ role, on, event, declared: true })));
  for (const link of links) {
    link.count = traffic.find((t) => t.role === link.role && t.on === link.on && t.event === link.event)?.count;
  }
  return [...links, ...traffic.filter((seen) => !seen.declared)].map((link) =>
    ({ ...link, from: link.on && isLocal(link.on) ? `${link.role} ${link.on}` : link.on, to: link.event ?? `${link.role} on ${link.on}` }));
}

/** Each node takes the first free row below its causes. An input that is no event sits just above its first effect. */
function layOut(links) {
  const nodes = new Map(), roles = [...new Set(links.map((link) => link.role))], taken = new Set();
  const put = (key, node, row, step) => {
    while (taken.has(`${node.role} ${row}`)) row += step;
    taken.add(`${node.role} ${row}`);
    nodes.set(key, { ...node, row, column: roles.indexOf(node.role) });
  };
  const emitted = new Set(links.map((link) => link.to)), leadsOn = (key) => links.some((link) => link.from === key && link.event);
  const causes = (key) => links.filter((link) => link.to === key && link.declared && emitted.has(link.from)).map((link) => nodes.get(link.from));
  for (let left = [...emitted].sort((a, b) => leadsOn(b) - leadsOn(a)); left.length; left = left.filter((key) => !nodes.has(key))) {
    const next = left.find((key) => causes(key).every(Boolean)) ?? left[0];
    put(next, links.find((link) => link.to === next), Math.max(0, ...causes(next).map((cause) => cause?.row ?? 0)) + 1, 1);
  }
  for (const link of links.filter((link) => link.on && isLocal(link.on))) {
    const first = Math.min(...links.filter((other) => other.from === link.from).map((other) => nodes.get(other.to).row));
    if (!nodes.has(link.from)) put(link.from, { role: link.role, input: link.on }, first - 1, -1);
  }
  const rows = [...nodes.values()].map((node) => node.row), top = Math.min(...rows);
  for (const node of nodes.values()) Object.assign(node, { x: LEFT + (node.column + 0.5) * COLUMN, y: TOP + (node.row - top + 0.5) * ROW });
  return { nodes, roles, width: 2 * LEFT + roles.length * COLUMN, height: TOP + (Math.max(...rows) - top + 1) * ROW };
}

/** Each edge has its own track in the gaps between the boxes, so it crosses no box and hides no other edge. */
function routes(links, nodes) {
  const gaps = {}, ports = {};
  const port = (node, side) => ((n) => (n % 2 ? 1 : -1) * Math.ceil(n / 2))((ports[`${node.x} ${node.y} ${side}`] ??= []).push(0) - 1);
  return links.filter((link) => nodes.has(link.from)).map((link) => {
    const [from, to] = [nodes.get(link.from), nodes.get(link.to)], apart = to.column - from.column;
    if (!apart && to.row === from.row + 1) return [link, [[from.x, from.y + BOX.height / 2], [to.x, to.y - BOX.height / 2]]];
    const side = Math.sign(apart) || (from.column ? 1 : -1), start = [from.x + (side * BOX.width) / 2, from.y + 3.4 * port(from, side)];
    const far = Math.abs(apart) > 1, facing = apart ? -side : side;
    const y = far ? to.y - BOX.height / 2 - 7 - 3 * (track((gaps[`row ${to.row}`] ??= []), from.x, to.x) % 3) : to.y + 3.4 * port(to, facing);
    const lane = track((gaps[from.column + side / 2] ??= []), start[1], y);
    const x = from.x + (side * COLUMN) / 2 + (from.column || side > 0 ? -16 + ((3.6 * lane) % 34) : 12 - 5 * lane);
    const top = far && to.x + 12 * port(to, "top") + 30;
    return [link, [start, [x, start[1]], [x, y], ...(far ? [[top, y], [top, to.y - BOX.height / 2]] : [[to.x + (facing * BOX.width) / 2, y]])]];
  });
}

function tile(key, node, counts, events) {
  const { kind, gloss } = events[node.event] ?? {}, count = node.event && (counts[node.event] ?? 0).toLocaleString("en");
  const [classes, name, detail] = node.input ? ["input", node.input, "not an event"]
    : node.event ? [node.declared ? kind : "undeclared", node.event, MARKS[kind] + gloss] : ["listens", "listens to", node.on];
  const light = (on) => document.querySelectorAll("#flow-view [data-ends]").forEach((edge) =>
    edge.classList.toggle("faded", on && !JSON.parse(edge.dataset.ends).includes(key)));
  const box = svg("g", { class: `box tile ${classes}`, transform: `translate(${node.x} ${node.y})`, tabindex: 0, "data-key": key },
    svg("title", {}, `${name}: ${detail}`),
    svg("rect", { x: -BOX.width / 2, y: -BOX.height / 2, ...BOX, rx: 6 }),
    svg("text", { class: "name", y: -3 }, name), svg("text", { y: 12 }, detail),
    count && svg("text", { class: "count", x: -BOX.width / 2 + 2, y: -BOX.height / 2 - 2 }, count));
  box.onmouseenter = box.onfocus = () => light(true);
  box.onmouseleave = box.onblur = () => light(false);
  return box;
}

function summary({ statuses, last_minute }) {
  const counted = Object.entries(statuses).filter(([, type]) => type in last_minute);
  return [
    html("p", {}, "Last minute: ", counted.map(([status, type]) => `${last_minute[type]} became ${status}`).join(", ") || "nothing", "."),
  ];
}

export function flowView(flow) {
  const links = linksOf(flow), { nodes, roles, width, height } = layOut(links), counts = {};
  for (const { event, count } of flow.traffic) counts[event] = (counts[event] ?? 0) + count;
  const picture = svg("svg", { width, height, role: "group", "aria-label": "The flow of events" },
    roles.map((role, column) => svg("text", { class: "role", x: LEFT + (column + 0.5) * COLUMN, y: 17 }, role)),
    roles.map((_, column) => svg("rect", { class: "lane", x: LEFT + (column + 0.5) * COLUMN - 80, y: TOP - 2, width: 160, height: height - TOP + 2, rx: 8 })),
    routes(links, nodes).map(([link, points]) => {
      const tone = !link.declared ? "undeclared" : link.event ? flow.events[link.event].kind : "listens";
      return arrow(points, { class: tone, "data-ends": JSON.stringify([link.from, link.to]) }, `${link.on} → ${link.event ?? link.role}`);
    }),
    [...nodes].map(([key, node]) => tile(key, node, counts, flow.events)));
  return [
    html("div", { class: "scrolls", "data-key": "graph" }, picture),
    links.filter((link) => !link.declared).map(({ role, on, event, count }) =>
      html("p", {}, badge("undeclared"), ` ${role} emitted ${event} after ${on || "nothing"} (${count}), which no signature declares.`)),
    summary(flow),
    html("details", { "data-key": "edges" }, html("summary", { "data-key": "all edges" }, "Every edge, as a table"),
      table(["role", "on", "emits", "times"], links.map(({ role, on, event, count }) =>
        row([role, on, event ? `${event} (${flow.events[event].gloss})` : "nothing", event && !isLocal(on) ? (count ?? 0) : "not counted"])))),
  ];
}
