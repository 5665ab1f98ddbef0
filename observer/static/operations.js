// The instances, and the dead letters.
import { badge, html, row, table } from "./draw.js";
import { linkTo } from "./orders.js";

const partitions = (instance) =>
  Object.entries(instance.partition_counts).map(([topic, count]) =>
    html("div", { class: "owned" }, html("b", {}, topic), Array.from({ length: count }, (_, n) =>
      html("span", instance.partitions[topic]?.includes(n) ? { class: "mine" } : {}, n))));

export function instancesView({ instances, silent, can_kill }, act) {
  const roles = [...new Set(instances.map((instance) => instance.role))];
  const rows = roles.flatMap((role) => instances.filter((instance) => instance.role === role)).map((instance) => {
    const problems = Object.values(instance.problems).join("; ");
    return row([
      html("b", {}, instance.role),
      instance.pid,
      problems ? [badge("pending", "not ready"), html("small", {}, problems)] : badge("forward", "ready"),
      instance.edges.length ? partitions(instance) : html("span", { class: "dim" }, "only watches"),
      instance.lag ?? "?",
      instance.dead_letters ?? "?",
      can_kill && html("button", { onclick: () => act("kill", { pid: instance.pid }) }, "Kill"),
    ]);
  });
  const down = silent.map((role) => row([html("b", {}, role), "", badge("refusal", "down"), "", "", "", ""]));
  return table(["role", "pid", "state", "partitions owned", "role's lag", "dead letters", ""], [down, rows]);
}

export function lettersView(letters, act) {
  if (!letters.length) return html("p", { class: "dim" }, "No dead letters. A message that a role cannot handle is parked here.");
  return table(["parked by", "event", "order", "error", ""], letters.map(({ id, role, type, subject, error, headers, value }) =>
    row([
      [html("b", {}, role), html("small", {}, id)],
      type ?? "not an event",
      subject && html("a", { href: linkTo(subject) }, subject),
      html("details", {}, html("summary", {}, error), html("pre", {}, headers.join("\n")), html("pre", {}, value)),
      ["Redrive", "Discard"].map((verb) => html("button", { onclick: () => act(verb.toLowerCase(), { role, id }) }, verb)),
    ])));
}
