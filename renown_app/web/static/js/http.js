// Requests to the gateway.

class Refusal extends Error {
  constructor({ message, reason }) {
    super(message);
    this.reason = reason;
  }
}

/** GETs a path or, given a body, POSTs to it. Paths are relative, for proxies that add a prefix. */
export async function request(path, credential, body) {
  const headers = { "Content-Type": "application/json" };
  if (credential) headers.Authorization = `Bearer ${credential}`;
  let response, answer;
  try {
    const method = body ? "POST" : "GET";
    response = await fetch(path, { method, headers, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Refusal({ message: "The server cannot be reached.", reason: "UNAVAILABLE" });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
