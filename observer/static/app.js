// Which view is shown, keeping it fresh, and the visitor's actions.
import { html } from "./draw.js";
import { flowView } from "./flow.js";
import { instancesView, lettersView } from "./operations.js";
import { linkTo, orderList, timeline } from "./orders.js";

const REFRESH_MS = 700, STREAM_MS = 250, STREAM_ORDERS = 2400;
const QUESTIONS = { discard: "Discard this message for good?" };
const byId = (id) => document.getElementById(id);
const shown = {};

async function api(method, path, query = {}) {
  const response = await fetch(new URL(`api/${path}?${new URLSearchParams(query)}`, location.origin + location.pathname), { method });
  const body = response.status === 204 ? null : await response.json();
  if (response.ok || (response.status === 404 && method === "GET")) return response.ok ? body : null;
  throw new Error(body.detail);
}

async function act(what, query) {
  if (what in QUESTIONS && !confirm(QUESTIONS[what])) return null;
  byId("notice").textContent = "";
  return api("POST", what, query).catch((error) => void (byId("notice").textContent = error.message));
}

/** Draws only what changed, so that an open detail or a pressed button survives a refresh. */
function show(id, data, view) {
  const now = JSON.stringify(data);
  if (shown[id] !== now) byId(id).replaceChildren(html("div", {}, view()));
  shown[id] = now;
}

const views = {
  async flow() {
    const flow = await api("GET", "flow");
    show("flow-view", flow, () => flowView(flow));
  },
  async orders(query) {
    const id = query.get("id");
    const [orders, order] = await Promise.all([api("GET", "orders", { search: byId("search").value }), id && api("GET", "order", { id })]);
    show("order-list", [orders, id], () => orderList(orders, id));
    show("timeline", [id, order], () => timeline(id, order, act));
  },
  async instances() {
    const found = await api("GET", "instances");
    found.instances.forEach((instance) => delete instance.outbox_age);
    show("instances-view", found, () => instancesView(found, act));
  },
  async letters() {
    const letters = await api("GET", "dead-letters");
    show("letters-view", letters, () => lettersView(letters, act));
  },
};

async function refresh() {
  const [asked, query] = location.hash.slice(1).split("?"), lost = "The observer does not answer; trying again.";
  const name = Object.hasOwn(views, asked) ? asked : "flow";
  for (const view of Object.keys(views)) byId(`${view}-view`).hidden = view !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  try {
    const offered = await api("GET", "demonstrations");
    show("demonstrations", offered, () => Object.keys(offered).length > 0 && demonstrations(offered));
    await views[name](new URLSearchParams(query));
    if (byId("notice").textContent === lost) byId("notice").textContent = "";
  } catch (error) {
    byId("notice").textContent = lost;
    console.error(error);
  }
}

async function place(kind) {
  const order = await act("place", { kind });
  if (order) location.hash = linkTo(order.id);
}

const demonstrations = (offered) => [
  "Start one:",
  Object.entries(offered).map(([kind, label]) => html("button", { onclick: () => place(kind) }, label)),
  html("button", { id: "stream", "aria-pressed": false, onclick: () => toggleStream(Object.keys(offered)) }, "Start a stream"),
];

let stream = null;
function toggleStream(kinds = []) {
  const MIX = [...Array(20).fill(kinds[0]), ...kinds];
  let placed = 0;
  const next = () => (placed++ < STREAM_ORDERS ? act("place", { kind: MIX[Math.floor(Math.random() * MIX.length)] }) : toggleStream());
  stream = stream ? clearInterval(stream) : setInterval(next, STREAM_MS);
  byId("stream").ariaPressed = Boolean(stream);
  byId("stream").textContent = stream ? "Stop the stream" : "Start a stream";
}

byId("search").oninput = window.onhashchange = refresh;
for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
}
