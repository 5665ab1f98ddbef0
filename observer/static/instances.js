// The instances. What a role does not say is shown as unknown.
import { badge, button, duration, html, row, table, warning, words } from "./draw.js";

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
