// Forms and dialogs. The server judges what is typed, and its faults are put beside their fields.

import { Unreachable } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { absorbSecondTapBehind } from "../../shared/double-tap.js";
import { allControls } from "./controls.js";
import { inPlainWords, putBeside } from "./faults.js";
import { notice } from "../notices.js";

/** `submit(values)` throws to refuse them. `beside` are more buttons. */
export function form({ fields = [], values, label, look = "primary", submit, beside }) {
  const whole = allControls(fields, values);
  const refusal = h("div", { role: "alert", class: "stack" });
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    fill(refusal);
    for (const old of element.querySelectorAll(".fault")) old.remove();
    for (const old of element.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
    try {
      await submit(whole.read());
    } catch (error) {
      refuse(error);
    }
    busy = false;
  }

  function refuse(error) {
    const faults = error.problem?.errors ?? [{ message: error.message }];
    const tone = error instanceof Unreachable ? "bad unreachable" : "bad";
    const homeless = faults.filter((fault) => !putBeside(element, fault));
    fill(
      refusal,
      homeless.map(({ message }) => notice(inPlainWords(element, message), tone, error.remedies)),
    );
    element.querySelector("[aria-invalid]")?.focus();
  }

  const element = h(
    "form",
    { class: "stack", onsubmit },
    fields.length > 0 && whole.element,
    refusal,
    h("div", { class: "row" }, h("button", { class: look }, label), beside),
  );
  return Object.assign(element, { read: whole.read, refuse });
}

/**
 * A form in a dialog, which closes once it is accepted. `then` gets what `submit` gave.
 * `unsaved(values)` may give words for what leaving would lose, and the dialog then asks first.
 */
export function ask(title, { about, submit, then, unsaved, cancel = "Cancel", ...rest }) {
  const opener = document.activeElement?.id;
  const accept = async (values) => {
    const reply = await submit(values);
    dialog.close();
    then?.(reply);
  };
  const onclose = () => {
    dialog.remove();
    // The page behind may have been redrawn, with a new button in the old one's place.
    if (!document.querySelector("dialog")) document.getElementById(opener)?.focus();
  };
  const oncancel = (event) => {
    const message = unsaved?.(inner.read());
    if (!message) return dialog.close();
    event.preventDefault();
    inner.refuse({ message, remedies: [{ label: "Discard it", act() {} }] });
  };
  const beside = [rest.beside, cancel && h("button", { type: "button", onclick: oncancel }, cancel)];
  const inner = form({ ...rest, submit: accept, beside });
  const heading = h("h2", null, title);
  const dialog = h(
    "dialog",
    { onclose, onclick: absorbSecondTapBehind, "aria-label": heading.textContent },
    h("div", { class: "stack" }, heading, about && h("div", { class: "stack" }, about), inner),
  );
  // A file chooser's own "cancel" bubbles up too.
  dialog.addEventListener("cancel", (event) => event.target === dialog && oncancel(event));
  document.body.append(dialog);
  dialog.showModal();
}
