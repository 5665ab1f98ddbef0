// Which view is shown, keeping it fresh, and the visitor's actions.
import { button, duration, html, setNoun, words } from "./draw.js";
import { flowView } from "./flow.js";
import { instancesView, troubles } from "./instances.js";
import { lettersView } from "./letters.js";
import { linkTo, orderList, timeline } from "./orders.js";

const REFRESH_MS = 700, PATIENCE_MS = 6000, NOTICE_MS = 10_000, STREAM_MS = 250, STREAM_ORDERS = 2400;
const byId = (id) => document.getElementById(id);
const underWay = new Set(), drawnFor = {};
let answeredAt = Date.now(), standing = null, pressed = false, latest = 0, noticeTimer, stream;

async function api(method, path, query = {}) {
  const url = new URL(`api/${path}?${new URLSearchParams(query)}`, location.origin + location.pathname);
  const response = await fetch(url, { method, signal: AbortSignal.timeout(PATIENCE_MS) });
  const body = response.status === 204 ? null : await response.json();
  if (response.ok || (path === "order" && [404, 422].includes(response.status))) return response.ok ? body : null;
  throw new Error(body.detail);
}

function notify(text = "", tone = "") {
  Object.assign(byId("notice"), { textContent: text, className: tone });
  clearTimeout(noticeTimer);
  noticeTimer = text && setTimeout(notify, NOTICE_MS);
}

/** One at a time of each, so that a double click is one action. */
async function act(what, query, outcome) {
  const key = JSON.stringify([what, query]);
  if (underWay.has(key)) return null;
  underWay.add(key);
  try {
    const answer = await api("POST", what, query);
    if (outcome) notify(outcome, "forward");
    return answer;
  } catch (error) {
    notify(`Could not ${what}: ${error.name === "Error" ? error.message : "the observer does not answer"}`, "refusal");
  } finally {
    underWay.delete(key);
  }
}

/** The focus, open details and scrolled boxes survive a redraw. */
function show(id, content) {
  const old = byId(id), fresh = html("div", {}, content), markup = fresh.outerHTML;
  if (drawnFor[id] === markup || pressed) return;
  drawnFor[id] = markup;
  const before = new Map([...old.querySelectorAll("[data-key]")].map((each) =>
    [each.dataset.key, { open: each.open, scrollLeft: each.scrollLeft, focused: each === document.activeElement }]));
  old.replaceChildren(fresh);
  for (const each of old.querySelectorAll("[data-key]")) {
    const { focused, ...state } = before.get(each.dataset.key) ?? {};
    Object.assign(each, state);
    if (focused) each.focus({ preventScroll: true });
  }
}

/** Each fetches what its view needs, and returns how to draw it. */
const views = {
  async flow() {
    const flow = await api("GET", "flow");
    return () => show("flow-view", flowView(flow));
  },
  async orders(query) {
    const id = query.get("id"), page = Math.min(Math.max(parseInt(query.get("page")) || 1, 1), 10_000);
    const search = (query.get("search") ?? "").replaceAll("\0", "").slice(0, 200);
    const [orders, order] = await Promise.all([api("GET", "orders", { search, page }), id && api("GET", "order", { id })]);
    return () => [show("order-list", orderList(orders, id, page)), show("timeline", timeline(id, order, act))];
  },
  instances: async () => () => show("instances-view", instancesView(standing, false, act)),
  async letters() {
    const found = await api("GET", "dead-letters");
    return () => show("letters-view", lettersView(found, standing, act));
  },
};

function route() {
  const [, asked, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return [Object.hasOwn(views, asked) ? asked : "flow", new URLSearchParams(query)];
}

async function refresh() {
  const [name, query] = route(), mine = ++latest;
  try {
    const [draw, offered, found] = await Promise.all([views[name](query), api("GET", "demonstrations"), api("GET", "instances")]);
    if (mine !== latest) return;
    [standing, answeredAt] = [found, Date.now()];
    setNoun(found.noun);
    byId("orders-link").textContent = words.heading;
    show("demonstrations", Object.keys(offered).length > 0 && demonstrations(offered));
    draw();
    showAge();
  } catch (error) {
    console.error(error);
  }
}

/** By the clock, not by a failed request: a frozen observer fails none for a long time. */
function showAge() {
  const age = Date.now() - answeredAt, stale = age > PATIENCE_MS;
  document.body.classList.toggle("stale", stale);
  document.querySelector("main").inert = stale;
  const lost = `The observer does not answer. The state is unknown: what is shown is ${duration(age / 1000)} old.`;
  const text = stale ? lost : standing ? troubles(standing) : "";
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
  if (stale && standing) show("instances-view", instancesView(standing, true, act));
}

function navigate() {
  const [name, query] = route(), id = query.get("id");
  for (const view of Object.keys(views)) byId(`${view}-view`).hidden = view !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (name !== "orders") show(`${name}-view`, "Loading…");
  byId("search").value = query.get("search") ?? "";
  byId("timeline").hidden = !id;
  if (drawnFor.order !== id) show("timeline", "Loading…");
  if (drawnFor.order !== (drawnFor.order = id) && id) scrollTo(0, 0);
  notify();
  refresh();
}

async function place(kind) {
  const order = await act("place", { kind });
  if (order) location.hash = linkTo({ id: order.id });
}

const demonstrations = (offered) => [
  "Start one:",
  Object.entries(offered).map(([kind, label]) => button(label, "", () => place(kind))),
  html("button", { "data-key": "stream", onclick: () => toggleStream(Object.keys(offered)) }, stream ? "Stop the stream" : "Start a stream"),
];

function toggleStream(kinds = []) {
  const mix = [...Array(20).fill(kinds[0]), ...kinds];
  let placed = 0;
  const next = () => (placed++ < STREAM_ORDERS ? act("place", { kind: mix[Math.floor(Math.random() * mix.length)], in_stream: true }) : toggleStream());
  stream = stream ? clearInterval(stream) : setInterval(next, STREAM_MS);
  refresh();
}

byId("search").oninput = (event) => {
  history.replaceState(null, "", linkTo({ search: event.target.value, page: null }));
  refresh();
};
window.onhashchange = navigate;
window.onpointerdown = () => (pressed = true); // A redraw between press and release would lose the click.
window.onpointerup = window.onpointercancel = window.oncontextmenu = window.onblur = () => void (pressed = false);
window.addEventListener("click", (event) => event.detail > 1 && event.target.matches("button") && event.stopPropagation(), true);
setInterval(showAge, 500);
navigate();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  if (!document.hidden) await refresh();
}
