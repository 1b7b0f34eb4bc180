// A button often gives way to other keys, which the second tap of a double tap would press.

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 700;

/** Cover the spot for a moment. The rest of the screen, and the keyboard, work at once. */
export const absorbSecondTap = (click) => cover(click, document.querySelector("dialog[open]") ?? document.body);

/** For a dialog that the first tap may close, which would leave the second to the page behind. */
export const absorbSecondTapBehind = (click) => cover(click, document.body);

function cover({ target, detail, clientX, clientY }, layer) {
  if (detail === 0 || !target.closest("button")) return;
  const guard = h("div", { class: "tap-guard", onmousedown: (press) => press.preventDefault() });
  Object.assign(guard.style, { left: `${clientX}px`, top: `${clientY}px` });
  layer.append(guard);
  setTimeout(() => guard.remove(), DOUBLE_TAP_MS);
}
