// The list of orders, and one order: what it waits for, and its events with an arrow from each one's cause.
import { MARKS, arrow, badge, button, duration, html, row, svg, table, track, warning, when, words } from "./draw.js";

const ROW = 46, TRACK = 8;

export function linkTo(changes) {
  const query = new URLSearchParams(location.hash.startsWith("#orders?") ? location.hash.slice(8) : "");
  for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
  return `#orders?${query}`;
}

export const orderLink = (id, key = "") => html("a", { href: linkTo({ id }), "data-key": `order ${id} ${key}` }, id);

export function orderList({ orders, first, more }, chosen, page) {
  const turn = (label, to) => html("a", { href: linkTo({ page: to }), "data-key": label }, label);
  return [
    html("p", { class: "pages" }, orders.length ? `${words.heading} ${first} to ${first + orders.length - 1}${more ? ", and there are more" : ""}` : `No ${words.plural} found.`,
      page > 1 && turn("Newer", page - 1), more && turn("Older", page + 1)),
    orders.length > 0 && table([words.noun, "status"], orders.map(({ id, customer, contents, status, time }) =>
      row([[orderLink(id), customer && ` · ${customer}`, html("small", {}, contents)], [badge(status), html("time", {}, when(time))]],
        id === chosen ? { class: "chosen" } : {}))),
  ];
}

function causes(events) {
  const rows = new Map(events.map((event, index) => [event.id, index])), tracks = [];
  const links = events.flatMap((event, to) => (rows.has(event.cause) ? { event, to, from: rows.get(event.cause) } : []));
  const trackOf = new Map([...new Set(links.map((link) => link.from))].map((from) =>
    [from, track(tracks, from + 0.2, links.findLast((link) => link.from === from).to) % 6]));
  const width = 14 + TRACK * Math.min(tracks.length, 6);
  return svg("svg", { width, height: events.length * ROW, "aria-hidden": true }, links.map(({ event, from, to }) => {
    const x = width - 14 - TRACK * trackOf.get(from) - 2, [start, end] = [(from + 0.72) * ROW, (to + 0.32) * ROW];
    return arrow([[width, start], [x, start], [x, end], [width, end]], { class: event.kind }, `${event.cause} → ${event.id}`);
  }));
}

const waiting = ({ role, owes, detail, since, help }) =>
  warning(html("b", {}, `${role} owes ${owes.join(" or ") || "a change of its own state"}`),
    since && `, since ${when(since)} (${duration((Date.now() - new Date(since)) / 1000)})`, `. ${detail}. `, help && html("code", {}, help));

export function timeline(id, order, act) {
  if (!order) return html("p", { class: "dim" }, id ? `No event of ${id} has been seen yet.` : "Choose one to see its story.");
  const after = (time) => ((ms) => (ms < 2000 ? `${ms} ms` : duration(ms / 1000)))(new Date(time) - new Date(order.time));
  return [
    html("h2", {}, order.id, badge(order.status, [order.status, order.reason].filter(Boolean).join(": ")),
      order.undecided && button("Cancel", id, () => act("cancel", { id }, `${id} is cancelled.`))),
    html("p", { class: "dim" }, [order.customer, when(order.time), order.contents].filter(Boolean).join(" · ")),
    order.past_pivot && html("p", { class: "dim" }, "It can no longer be cancelled: it is past the pivot, after which no step is undone."),
    order.owed && warning(html("b", {}, order.owed)),
    order.waiting_for.map(waiting),
    order.not_asked.map((role) => html("p", { class: "dim" }, `Whether ${role} still owes a step is unknown, as it does not answer.`)),
    html("div", { class: "story" }, causes(order.events), html("ol", {}, order.events.map((event) =>
      html("li", { class: event.kind, title: [event.gist, event.cause && `because of ${event.cause}`].filter(Boolean).join("; ") },
        html("b", { class: "name" }, MARKS[event.kind] + event.type), html("span", {}, `${event.source}, ${after(event.time)}`),
        html("small", {}, [event.gloss, event.gist].filter(Boolean).join(": ")))))),
  ];
}
