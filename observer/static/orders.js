// The list of orders, and one order's timeline: a lane for each role, with time running down.
import { BOX, MARKS, arrow, badge, box, html, row, svg, table } from "./draw.js";

const MARGIN = 78, LANE = BOX.width + 14, ROW = BOX.height + 16, TOP = 40;

export const linkTo = (id) => `#orders?${new URLSearchParams({ id })}`;

export function orderList(orders, chosen) {
  if (!orders.length) return html("p", { class: "dim" }, "No orders found. Place one above.");
  return table(["order", "status"], orders.map(({ id, contents, status }) =>
    row([[html("a", { href: linkTo(id) }, id), html("small", {}, contents)], badge(status)], id === chosen ? { class: "chosen" } : {})));
}

function since(start, time) {
  const ms = new Date(time) - new Date(start);
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

function drawCause(cause, event) {
  const side = Math.sign(event.x - cause.x);
  const start = { x: cause.x + (side * BOX.width) / 2, y: cause.y + (side ? 0 : BOX.height / 2) };
  const end = { x: event.x, y: event.y - BOX.height / 2 };
  return arrow(`M${start.x} ${start.y} Q${end.x} ${start.y} ${end.x} ${end.y - 6}`, end, 90, event.kind);
}

export function timeline(id, order, act) {
  if (!order) return html("p", { class: "dim" }, id ? `No event of ${id} has been seen yet.` : "Choose an order to see its story.");
  const lanes = [...new Set(order.events.map((event) => event.source))];
  const events = order.events.map((event, index) =>
    ({ ...event, x: MARGIN + (lanes.indexOf(event.source) + 0.5) * LANE, y: TOP + (index + 0.5) * ROW }));
  const byId = new Map(events.map((event) => [event.id, event]));
  const width = MARGIN + Math.max(lanes.length, 5) * LANE, height = TOP + events.length * ROW + 8;
  return [
    html("h2", {}, order.id, badge(order.status, [order.status, order.reason].filter(Boolean).join(": ")),
      order.status === "pending" && html("button", { onclick: () => act("cancel", { id: order.id }) }, "Cancel")),
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The order's timeline" },
      lanes.map((role, index) => [
        svg("rect", { class: "lane", x: MARGIN + index * LANE + 2, width: LANE - 4, height, rx: 8 }),
        svg("text", { class: "role", x: MARGIN + (index + 0.5) * LANE, y: 25, "text-anchor": "middle" }, role),
      ]),
      events.map((event) => byId.has(event.cause) && drawCause(byId.get(event.cause), event)),
      events.map((event) => [
        svg("text", { class: "time", x: MARGIN - 10, y: event.y + 5 }, since(order.time, event.time)),
        box(event, event.kind, MARKS[event.kind] + event.type, event.gist || event.gloss),
      ])),
  ];
}
