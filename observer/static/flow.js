// The flow graph: a lane for each role, with the events that it emits, each to the right of its causes.
import { MARKS, arrow, badge, html, svg } from "./draw.js";

const BOX = { width: 134, height: 58 }, MARGIN = 72, COLUMN = BOX.width + 48, ROW = BOX.height + 12, PADDING = 4;
const isLocal = (input) => input === input.toLowerCase();
let countsBefore = {};

function linksOf({ edges, traffic }) {
  const links = edges.flatMap(({ role, on, emits }) =>
    emits.length ? emits.map((event) => ({ role, on, event, declared: true })) : [{ role, on, declared: true }]);
  for (const link of links) {
    link.count = traffic.find((t) => t.role === link.role && t.on === link.on && t.event === link.event)?.count;
  }
  return [...links, ...traffic.filter((seen) => !seen.declared)];
}

function nodesOf(links) {
  const nodes = new Map();
  for (const link of links) {
    link.key = link.event ?? `${link.role} on ${link.on}`;
    if (!nodes.has(link.key)) nodes.set(link.key, { ...link, column: 0 });
  }
  // Longest path from the start. An undeclared edge may close a cycle, so it only places its own new node.
  for (let pass = 0; pass < nodes.size; pass++) {
    for (const link of links) {
      const [from, to] = [nodes.get(link.on), nodes.get(link.key)];
      if (from && (link.declared || (!to.declared && !to.column))) to.column = Math.max(to.column, from.column + 1);
    }
  }
  return nodes;
}

function layOut(nodes) {
  const byColumn = [...nodes.values()].sort((a, b) => a.column - b.column);
  let top = 0;
  const lanes = [...new Set(byColumn.map((node) => node.role))].map((role) => {
    const rows = {};
    for (const node of byColumn.filter((node) => node.role === role)) {
      rows[node.column] = (rows[node.column] ?? 0) + 1;
      node.x = MARGIN + (node.column + 0.5) * COLUMN;
      node.y = top + PADDING + (rows[node.column] - 0.5) * ROW;
    }
    const lane = { role, top, height: Math.max(...Object.values(rows)) * ROW + 2 * PADDING };
    top += lane.height + 6;
    return lane;
  });
  return { lanes, width: MARGIN + (byColumn.at(-1).column + 1) * COLUMN, height: top };
}

function drawLink(link, nodes, events) {
  const [from, to] = [nodes.get(link.on), nodes.get(link.key)];
  if (!from || isLocal(link.on)) return null;
  const start = { x: from.x + BOX.width / 2, y: from.y }, end = { x: to.x - BOX.width / 2, y: to.y };
  const bend = 26 + Math.abs(end.x - start.x) / 8;
  const tone = !link.declared ? "undeclared" : link.event ? events[link.event].kind : "listens";
  const path = `M${start.x} ${start.y} C${start.x + bend} ${start.y} ${end.x - bend} ${end.y} ${end.x - 8} ${end.y}`;
  const title = `${link.on} → ${link.event ?? link.role}: ${link.count ?? 0}`;
  return arrow(path, end, 0, `${tone} ${link.count || !link.event ? "" : "idle"}`, title);
}

/** The name in two lines, so that it can be large, with its English beneath and its count on the corner. */
function tile({ x, y }, classes, name, detail, count) {
  const [, first, rest] = name.match(/^(.{0,2}[^A-Z]*)(.*)$/), label = count?.toLocaleString("en");
  return svg("g", { class: `box tile ${classes}`, transform: `translate(${x} ${y})` },
    svg("rect", { x: -BOX.width / 2, y: -BOX.height / 2, ...BOX, rx: 8 }),
    [first, rest].map((words, line) => svg("text", { class: "name", y: rest ? line * 17 - 10 : 0 }, words.slice(0, 14))),
    svg("text", { y: 23 }, detail.slice(0, 20)),
    label && svg("g", { class: "count", transform: `translate(${BOX.width / 2 - 2} ${-BOX.height / 2})` },
      svg("rect", { x: -label.length * 5 - 6, y: -9, width: label.length * 10 + 12, height: 20, rx: 10 }),
      svg("text", { y: 6 }, label)));
}

function drawNode(node, counts, events) {
  if (!node.event) return tile(node, "listens", "hears", node.on);
  const { kind, gloss } = events[node.event], count = counts[node.event] ?? 0;
  const classes = `${node.declared ? kind : "undeclared"} ${count > countsBefore[node.event] ? "busy" : ""}`;
  return tile(node, classes, node.event, MARKS[kind] + gloss, count);
}

function summary({ monitor, statuses }) {
  if (!monitor) return html("p", { class: "dim" }, "The monitor does not answer.");
  const counted = Object.entries(statuses).filter(([, type]) => type in monitor.events);
  return [
    html("p", {}, "Last minute: ", counted.map(([status, type]) => `${monitor.events[type]} became ${status}`).join(", ") || "nothing", "."),
    monitor.alerts.map((alert) => html("p", {}, badge("refusal", "alert"), ` ${alert}`)),
  ];
}

export function flowView(flow) {
  const links = linksOf(flow), nodes = nodesOf(links), counts = {};
  if (!nodes.size) return html("p", {}, "No role has answered yet.");
  for (const { event, count } of flow.traffic) counts[event] = (counts[event] ?? 0) + count;
  const { lanes, width, height } = layOut(nodes);
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The flow of events" },
    lanes.map(({ role, top, height }) => [
      svg("rect", { class: "lane", y: top, width, height, rx: 8 }),
      svg("text", { class: "role", x: 10, y: top + height / 2 + 5 }, role),
    ]),
    links.map((link) => drawLink(link, nodes, flow.events)),
    [...nodes.values()].map((node) => drawNode(node, counts, flow.events)));
  countsBefore = counts;
  const undeclared = links.filter((link) => !link.declared).map(({ role, on, event, count }) =>
    html("p", {}, badge("undeclared"), ` ${role} emitted ${event} after ${on || "nothing"} (${count}), which no signature declares.`));
  return [picture, undeclared, summary(flow)];
}
