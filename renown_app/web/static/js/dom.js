// Builds elements. Strings become text nodes, so nothing that a user wrote is ever markup.

/** `h("a.link", {href, onclick}, "text", child)`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style")
      element.style.cssText = value; // The policy bars the attribute.
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, rest);
}

/** Replaces an element's children. Focus stays on the control that has the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  return element;
}

export function button(kind, label, onclick, attributes = {}) {
  return h(`button.${kind}`, { type: "button", onclick, ...attributes }, label);
}

export function field(label, control, hint) {
  return h("label.field", h("span", label), control, hint && h("small", hint));
}

export function select(label, values, chosen, choose) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, value));
  const onchange = (event) => choose(event.target.value);
  return h("select", { "aria-label": label, "data-key": label, onchange }, options);
}

export function card(title, lead, ...content) {
  return h("section.card", h("h2", title), lead && h("p.lead", lead), content);
}

export function figure(value, label, detail) {
  return h("div.figure", h("span", label), h("strong", value), detail && h("small", detail));
}

/** A heading that starts with "#" is of a column of numbers. */
export function table(headings, rows) {
  const cell = (tag, content, column) =>
    h(headings[column].startsWith("#") ? `${tag}.number` : tag, content);
  const head = headings.map((heading, column) => cell("th", heading.replace(/^#/, ""), column));
  const body = rows.map((row) =>
    h(
      "tr",
      row.map((value, column) => cell("td", value, column)),
    ),
  );
  return h("div.scrolls", { tabindex: 0 }, h("table", h("thead", h("tr", head)), h("tbody", body)));
}

/** A link to a rated page. Anything but a web address is shown and not linked. */
export function pageLink({ url, title }, attributes = {}) {
  const label = title || url || "A hidden page";
  if (!/^https?:\/\//i.test(url)) return h("span", label);
  const rel = "noopener noreferrer nofollow ugc";
  return h("a.page-link", { href: url, target: "_blank", rel, dir: "auto", ...attributes }, label);
}

/** Buttons of which one is chosen. `choices` maps each value to its label. */
export function choice(label, choices, chosen, choose) {
  const buttons = Object.entries(choices).map(([value, text]) =>
    button("segment", text, () => choose(value), {
      "aria-pressed": value === chosen,
      "data-key": `${label} ${value}`,
    }),
  );
  return h("div.segments", { role: "group", "aria-label": label }, buttons);
}
