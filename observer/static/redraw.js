// Redrawing a part of the page without disturbing the visitor.
import { byId, html } from "./draw.js";

const drawn = {};
let pressed = false;

/** The focus, open details and scrolled boxes survive a redraw, in elements with a `data-key`. */
export function show(id, content) {
  const part = byId(id);
  const fresh = html("div", {}, content);
  const markup = fresh.outerHTML;
  if (drawn[id] === markup || pressed) return;
  drawn[id] = markup;

  const before = new Map();
  for (const each of part.querySelectorAll("[data-key]")) {
    before.set(each.dataset.key, { open: each.open, scrollLeft: each.scrollLeft, focused: each === document.activeElement });
  }
  part.replaceChildren(fresh);
  for (const each of part.querySelectorAll("[data-key]")) {
    const { focused, ...state } = before.get(each.dataset.key) ?? {};
    Object.assign(each, state);
    if (focused) each.focus({ preventScroll: true });
  }
}

// A redraw between press and release would lose the click.
window.addEventListener("pointerdown", () => (pressed = true));
for (const release of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  window.addEventListener(release, () => (pressed = false));
}

// After a redraw, the second half of a double click could land on another row's button.
window.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.matches("button")) event.stopPropagation();
}, { capture: true });
