// The monitor's alerts.
import { badge, duration, html, warning } from "./draw.js";

export function alerts(monitor) {
  if (!monitor) return warning("The monitor does not answer, so alerts are unknown.");
  return monitor.alerts.map((alert, n) =>
    html("p", {}, badge("refusal", `alert, ${duration(monitor.alert_ages[n])} ago`), ` ${alert}`));
}
