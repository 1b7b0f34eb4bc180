// Two names may differ only in their last word, so the wall never cuts one. It wraps, and then it shrinks.

export const WALL_SIZED = matchMedia("(min-width: 900px) and (min-height: 480px) and (orientation: landscape)");

const [STEP_PERCENT, SMALLEST_PERCENT] = [5, 20];

/** Each name in `parent` gets as much height as its `--lines` of full-size text. */
export function fitNames(parent) {
  for (const name of parent.querySelectorAll("bdi")) {
    name.style.fontSize = "";
    const style = getComputedStyle(name);
    const room = parseFloat(style.lineHeight) * Number(style.getPropertyValue("--lines")) + 1;
    for (let size = 100; name.offsetHeight > room && size > SMALLEST_PERCENT; ) {
      size -= STEP_PERCENT;
      name.style.fontSize = `${size}%`;
    }
  }
}
