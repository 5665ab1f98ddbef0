// What is parked. What a role does not say is shown as unknown.
import { badge, button, duration, html, row, table, warning, when, words } from "./draw.js";
import { orderLink } from "./orders.js";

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
