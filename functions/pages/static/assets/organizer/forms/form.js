// Forms and dialogs. The server judges what is typed, and its faults are put beside their fields.

import { fill, h } from "../../shared/dom.js";
import { control } from "./controls.js";
import { group } from "./fields.js";
import { notice } from "../notices.js";

/** `submit(values)` throws to refuse them. `beside` are more buttons. */
export function form({ fields = [], values, label, look = "primary", submit, beside }) {
  const whole = control(group(null, null, fields), values);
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
      const faults = error.problem?.errors ?? [{ message: error.message }];
      const homeless = faults.filter((fault) => !putBeside(element, fault));
      const words = ({ field, message }) => (field && field !== "body" ? `${field}: ${message}` : message);
      fill(
        refusal,
        homeless.map((fault) => notice(words(fault), "bad")),
      );
      element.querySelector("[aria-invalid]")?.focus();
    }
    busy = false;
  }

  const element = h(
    "form",
    { class: "stack", onsubmit },
    fields.length > 0 && whole.element,
    refusal,
    h("div", { class: "row" }, h("button", { class: look }, label), beside),
  );
  return Object.assign(element, { read: whole.read });
}

/** A form in a dialog, which closes once it is accepted. `then` gets what `submit` gave. */
export function ask(title, { about, submit, then, cancel = "Cancel", ...rest }) {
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
  const beside = cancel && h("button", { type: "button", onclick: () => dialog.close() }, cancel);
  const heading = h("h2", null, title);
  const dialog = h(
    "dialog",
    { onclose, "aria-label": heading.textContent },
    h(
      "div",
      { class: "stack" },
      heading,
      about && h("div", { class: "stack" }, about),
      form({ ...rest, submit: accept, beside }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** By the field itself or, failing that, the nearest that holds it. Says whether there was one. */
function putBeside(form, { field = "", message }) {
  const holds = ({ dataset: { path } }) =>
    path && field.startsWith(path) && /^($|[.[])/.test(field.slice(path.length));
  const home = [...form.querySelectorAll("[data-path]")]
    .filter(holds)
    .findLast((each) => !each.closest("[hidden]"));
  if (!home) return false;
  home.append(h("p", { class: "notice bad fault", role: "alert" }, message));
  home.querySelector("input, select, textarea, button")?.setAttribute("aria-invalid", "true");
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(home);
  return true;
}
