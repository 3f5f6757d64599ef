// Numbers and times as people read them. JSON carries 64-bit integers as strings.

const relative = new Intl.RelativeTimeFormat("en");
const UNIT_SECONDS = { day: 86400, hour: 3600, minute: 60 };

export const whole = (value) => Number(value).toLocaleString("en", { maximumFractionDigits: 0 });

export const fixed = (value, digits = 2) => value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");

export function signed(text) {
  if (!/[1-9]/.test(text)) return text;
  return text.startsWith("-") ? `−${text.slice(1)}` : `+${text}`;
}

export const percent = (share, digits = 0) => `${fixed(100 * share, digits)}%`;

export const plural = (count, noun) => `${whole(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

export function distance(km) {
  if (km < 1) return `${whole(km * 1000)} m`;
  return `${km < 10 ? Number(km.toFixed(1)) : whole(km)} km`;
}

export function ago(timestamp) {
  const seconds = (new Date(timestamp) - Date.now()) / 1000;
  for (const [unit, length] of Object.entries(UNIT_SECONDS)) {
    if (Math.abs(seconds) >= length) return relative.format(Math.round(seconds / length), unit);
  }
  return seconds > 5 ? "in a moment" : "just now";
}

/** "BASIS_SAME_CATEGORY", less the prefix "BASIS_", is "Same category". */
export function words(enumName, prefix) {
  const name = enumName.slice(prefix.length).replaceAll("_", " ");
  return name[0] + name.slice(1).toLowerCase();
}
