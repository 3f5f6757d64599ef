// A text box with suggestions, after the ARIA combobox pattern.

import { fill, h } from "./dom.js";

let made = 0;

/**
 * `find(text)` resolves to options, each with a `label` and maybe a `detail`. `choose` gets the
 * one picked. Enter takes the first unless another is marked.
 */
export function suggesting({ label, placeholder, nothing, find, choose }) {
  const id = `suggestions-${++made}`;
  const list = h("ul.suggestions", { id, role: "listbox", "aria-label": label, hidden: true });
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": false,
    oninput: () => (searching = search()),
    onclick: () => (searching = search()),
    onblur: () => reveal(false),
    onkeydown,
  });
  let options = [];
  let marked = 0;
  let searching;

  function reveal(open) {
    list.hidden = !open;
    input.ariaExpanded = open;
    if (!open) input.removeAttribute("aria-activedescendant");
  }

  async function search() {
    const text = input.value;
    let found = [];
    let note = nothing;
    try {
      found = await find(text.trim());
    } catch (error) {
      note = error.message;
    }
    if (text !== input.value) return;
    options = found;
    fill(list, found.length ? found.map(row) : h("li.nothing", note));
    reveal(document.activeElement === input && Boolean(text || found.length));
    mark(0);
  }

  function row(option, index) {
    const onmousedown = (event) => {
      event.preventDefault(); // Or the box would lose focus, and close first.
      pick(option);
    };
    const attributes = { id: `${id}-${index}`, role: "option", onmousedown };
    return h("li", attributes, h("span", option.label), h("small", option.detail));
  }

  function mark(index) {
    if (!options.length) return;
    marked = (index + options.length) % options.length;
    for (const [at, item] of [...list.children].entries()) item.ariaSelected = at === marked;
    input.setAttribute("aria-activedescendant", `${id}-${marked}`);
  }

  function pick(option) {
    input.value = "";
    options = [];
    reveal(false);
    choose(option);
  }

  async function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (list.hidden) searching = search();
      else mark(marked + step);
    } else if (event.key === "Escape") {
      reveal(false);
    } else if (event.key === "Enter" && !event.isComposing) {
      await searching;
      if (!list.hidden && options.length) pick(options[marked]);
    }
  }

  return h("div.suggesting", input, list);
}
