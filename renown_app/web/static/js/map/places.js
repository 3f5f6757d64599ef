// The bundled cities, for labels and for the place search.

const countries = new Intl.DisplayNames("en", { type: "region" });
const SUGGESTIONS = 8;
let loading;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function city(line) {
  const [, name, country, ...numbers] = line.split(",");
  const [lat, lon, population] = numbers.map(Number);
  return { name, country, lat, lon, population, key: folded(name) };
}

/** Largest first. */
export function cities() {
  loading ??= fetch("vendor/geonames/cities.csv")
    .then((response) => response.text())
    .then((text) => text.trim().split("\n").slice(1).map(city))
    .catch((error) => {
      loading = null;
      throw error;
    });
  return loading;
}

/** Cities by name, or a point typed as "latitude, longitude". */
export async function findPlaces(text) {
  const point = text.match(/^(-?\d+(?:\.\d+)?)\s*[,\s]\s*(-?\d+(?:\.\d+)?)$/);
  if (point) {
    const [lat, lon] = point.slice(1).map(Number);
    const onEarth = Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
    return onEarth ? [{ label: `${lat}, ${lon}`, detail: "Coordinates", lat, lon }] : [];
  }
  if (!text) return [];
  const wanted = folded(text);
  const fit = ({ key }) => (key === wanted) + key.startsWith(wanted);
  return (await cities())
    .filter(({ key }) => key.includes(wanted))
    .sort((a, b) => fit(b) - fit(a))
    .slice(0, SUGGESTIONS)
    .map(({ name, country, lat, lon }) => ({
      label: name,
      detail: countries.of(country),
      lat,
      lon,
    }));
}

/** The name of the nearest city within `reachKm`, or else the coordinates. */
export async function nameOf({ lat, lon }, reachKm) {
  const point = L.latLng(lat, lon);
  let name = `${lat.toFixed(2)}, ${lon.toFixed(2)}`;
  let nearestM = reachKm * 1000;
  for (const place of await cities()) {
    const metres = point.distanceTo([place.lat, place.lon]);
    if (metres < nearestM) [name, nearestM] = [place.name, metres];
  }
  return name;
}
