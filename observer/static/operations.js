// The instances, and what is parked. What a role does not say is shown as unknown.
import { badge, button, duration, html, row, table, warning, when, words } from "./draw.js";
import { orderLink } from "./orders.js";

const unknown = () => badge("unknown");
const listed = (partitions) => Object.entries(partitions).map(([topic, numbers]) =>
  html("small", {}, `${topic} ${numbers.length > 2 && numbers.at(-1) - numbers[0] === numbers.length - 1 ? `${numbers[0]}–${numbers.at(-1)}` : numbers}`));

/** For the top of every view. */
export function troubles({ roles }) {
  const names = (test) => roles.filter(test).map((role) => role.role).join(", ");
  const silent = names((role) => !role.answers || role.instances.some((each) => each.silent_for !== null));
  const unready = names((role) => role.instances.some((each) => each.silent_for === null && Object.keys(each.problems).length));
  const { lag, answers } = roles.find((role) => role.role === "observer");
  return [
    silent && `No answer from: ${silent}.`,
    unready && `Not ready: ${unready}.`,
    answers && (lag === null || lag > 500) && `The observer is ${lag ?? "an unknown number of"} events behind, so ${words.plural} and counts may be old.`,
  ].filter(Boolean).join(" ");
}

export function instancesView({ roles, strangers, can_kill }, stale, act) {
  const rows = roles.flatMap(({ role, lag, unowned, instances }) => {
    const name = () => html("b", {}, role), shownLag = () => (stale ? unknown() : (lag ?? unknown()));
    const own = instances.map(({ pid, partitions, problems, warnings, dead_letters, silent_for, why }) => {
      const current = !stale && silent_for === null, trouble = Object.values(problems);
      const state = stale ? unknown()
        : !current ? [badge("refusal", "down"), html("small", {}, `${why}; last seen ${duration(silent_for)} ago`)]
        : [trouble.length ? badge("pending", "not ready") : badge("forward", "ready"), [...trouble, ...warnings].map((text) => html("small", {}, text))];
      return row([name(), pid, state, current ? listed(partitions) : unknown(), shownLag(), current ? (dead_letters ?? unknown()) : unknown(),
        can_kill && current && button("Kill", pid, () => act("kill", { pid }, `${role} (${pid}) was killed.`))]);
    });
    const gap = Object.keys(unowned).length ? [badge("refusal", "unowned"), listed(unowned)] : null;
    if (!own.length) return row([name(), "", [badge("refusal", "down"), html("small", {}, "no instance has answered")], unknown(), shownLag(), unknown(), ""]);
    return gap && !stale ? [...own, row([name(), "", "nobody reads these partitions", gap, shownLag(), "", ""])] : own;
  });
  return [
    table(["role", "pid", "state", "partitions", "role's lag", "dead letters", ""], rows),
    Object.entries(strangers).map(([address, why]) => warning(`${address} ${why}.`)),
  ];
}

function letter({ id, role, type, subject, error, headers, value, size, parked_at, topic, partition, offset }, act) {
  const what = `${type ?? "this message"}${subject ? ` for ${words.noun} ${subject}` : ""}`;
  const loss = `Discard it for good? ${role} will never handle ${what}${subject ? `, so that ${words.noun} may be left unfinished, with money or stock held` : ""}.`;
  return row([
    [html("b", {}, role), html("small", {}, when(parked_at))],
    [type ?? "not an event", html("small", {}, `${topic}, partition ${partition}, offset ${offset}`)],
    subject ? orderLink(subject, id) : "unknown",
    html("details", { "data-key": id }, html("summary", { "data-key": `summary ${id}` }, error),
      html("pre", {}, `letter ${id}, ${size} bytes\n${headers.join("\n")}`), html("pre", {}, value)),
    [button("Redrive", id, () => act("redrive", { role, id }, `Redriven: ${role} has handled ${what}.`)),
      button("Discard", id, () => confirm(loss) && act("discard", { role, id }, `Discarded ${what}.`))],
  ]);
}

function call({ id, role, order, call, attempts, error, parked, since, answers }, act) {
  const question = `Make ${call} for ${words.noun} ${order} again? Check first that the provider has not carried it out.`;
  return row([
    [html("b", {}, role), since && html("small", {}, when(since))],
    [call, " ", badge(parked ? "refusal" : "pending", parked ? "parked" : "failing"), html("small", {}, `attempts: ${attempts}`)],
    orderLink(order, id),
    [error, html("small", {}, html("code", {}, `saga calls resolve ${id}`), ` takes one of: ${answers.join(", ")}`)],
    parked && button("Retry", id, () => confirm(question) && act("retry", { role, id }, `${call} for ${words.noun} ${order} is due again.`)),
  ]);
}

export function lettersView(found, { roles }, act) {
  const section = (title, field, count, headers, draw) => {
    const items = found.flatMap((role) => role[field] ?? []), complete = found.every((role) => role[field]);
    const gaps = found.map(({ role, [field]: shown }) => {
      const last = roles.find((each) => each.role === role).instances.toSorted((a, b) => a.silent_for - b.silent_for)[0];
      if (shown) return shown.length >= 200 && warning(`${role}: only the first ${shown.length} of ${Math.max(last?.[count], shown.length)} or more are shown.`);
      return warning(`Unknown for ${role}, which does not answer.`, Number.isInteger(last?.[count]) && ` It had ${last[count]}, ${duration(last.silent_for)} ago.`);
    });
    const none = complete && html("p", { class: "dim" }, `No ${title.toLowerCase()}.`);
    return [html("h2", {}, title), gaps, items.length ? table(headers, items.map((item) => draw(item, act))) : none];
  };
  return [
    section("Dead letters", "letters", "dead_letters", ["parked by", "event", words.noun, "error", ""], letter),
    section("Parked or failing calls", "calls", "parked_calls", ["role", "call", words.noun, "error", ""], call),
  ];
}
