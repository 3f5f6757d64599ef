// Dialogs, the forms in them, and short messages.

import { button, fill, h } from "./dom.js";

const TOAST_MS = 6000;
let toastTimer;

export function toast(message, failed = false) {
  const element = document.getElementById("toast");
  element.classList.toggle("failed", failed);
  fill(element, message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), TOAST_MS);
}

/** Does something for a button, and says why if it fails. */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(error.message, true);
  }
}

export function openDialog(title, ...content) {
  document.querySelector("dialog")?.close();
  const close = button("close", "×", () => dialog.close(), { "aria-label": "Close" });
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title),
    content,
    close,
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** A form in a dialog, which closes once `submit` succeeds, and otherwise shows why it failed. */
export function dialogForm(action, submit, ...fields) {
  const problem = h("p.problem", { role: "alert" });
  const send = h("button.primary", action);
  const form = h("form", fields, problem, send);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    try {
      await submit(Object.fromEntries(new FormData(form)));
      form.closest("dialog").close();
    } catch (error) {
      fill(problem, error.message);
    }
    form.ariaBusy = null;
  });
  return form;
}
