// The address bar holds the state of a view, as #/view?name=value.

export function here() {
  const [, view, query] = location.hash.match(/^#\/([a-z]*)\??(.*)/) ?? [];
  return { view, parameters: new URLSearchParams(query) };
}

/** The present address, with changes. An empty value removes a parameter, and a list repeats it. */
export function addressWith(changes) {
  const { view, parameters } = here();
  for (const [name, values] of Object.entries(changes)) {
    parameters.delete(name);
    for (const value of [values].flat()) {
      if (value || value === 0) parameters.append(name, value);
    }
  }
  return `#/${view}?${parameters}`.replaceAll("%2F", "/").replace(/\?$/, "");
}

export function go(changes) {
  location.hash = addressWith(changes);
}
