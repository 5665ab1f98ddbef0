// One dead letter, as a row.
import { act } from "./api.js";
import { button, html, row, when, words } from "./draw.js";
import { orderLink } from "./orders.js";

export const letterHeaders = () => ["parked by", "event", words.noun, "error", ""];

export function letterRow(letter) {
  const { id, role, type, subject, parked_at, topic, partition, offset } = letter;
  return row([
    [html("b", {}, role), html("small", {}, when(parked_at))],
    [type ?? "not an event", html("small", {}, `${topic}, partition ${partition}, offset ${offset}`)],
    subject ? orderLink(subject, id) : "unknown",
    details(letter),
    [button("Redrive", id, () => redrive(letter)), button("Discard", id, () => discard(letter))],
  ]);
}

function details({ id, error, traceback, size, headers, value }) {
  return html("details", { "data-key": id },
    html("summary", { "data-key": `summary ${id}` }, error),
    traceback && html("pre", { class: "traceback" }, `Traceback (most recent call last):\n${traceback}`),
    html("pre", {}, `letter ${id}, ${size} bytes\n${headers.join("\n")}`),
    html("pre", {}, value));
}

function nameOf({ type, subject }) {
  const message = type ?? "this message";
  return subject ? `${message} for ${words.noun} ${subject}` : message;
}

function redrive(letter) {
  const { role, id } = letter;
  act("redrive", { role, id }, `Redriven: ${role} has handled ${nameOf(letter)}.`);
}

function discard(letter) {
  const { role, id, subject } = letter;
  const loss = subject ? `, so that ${words.noun} may be left unfinished, with money or stock held` : "";
  if (confirm(`Discard it for good? ${role} will never handle ${nameOf(letter)}${loss}.`)) {
    act("discard", { role, id }, `Discarded ${nameOf(letter)}.`);
  }
}
