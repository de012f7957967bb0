// Addresses and requests. The language is a part of both.

const LONGEST = 15000; // Characters in an address. Servers refuse far longer ones unread.

function query(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""));
}

export function current({ hash } = location) {
  const [view, search] = hash.slice(1).split("?");
  return { view: view || "word", values: Object.fromEntries(new URLSearchParams(search)) };
}

const inLanguage = (values) => query({ ...values, lang: values.lang ?? current().values.lang });
export const address = (view, values = {}) => `#${view}?${inLanguage(values)}`;

// Change the address without showing its view again.
export const remember = (view, values) => history.replaceState(history.state, "", address(view, values));

// The same, as a step that Back undoes.
export const step = (view, values) => history.pushState(history.state, "", address(view, values));

export function go(view, values) {
  const before = location.href;
  location.hash = address(view, values);
  if (location.href === before) dispatchEvent(new HashChangeEvent("hashchange"));
}

export async function request(path, values = {}, body) {
  const url = `api/${path}?${inLanguage(values)}`;
  if (url.length > LONGEST) throw new Error("That is too long for this field. Give less, or put it in a file and use Table.");
  let reply;
  try {
    reply = await fetch(url, body === undefined ? {} : { method: "POST", body });
  } catch {
    throw new Error("The server does not answer. Is it still running?");
  }
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  throw new Error(error ?? `The server failed (status ${reply.status}).`);
}

export const api = async (...parts) => (await request(...parts)).json();

export async function withNotices(...parts) {
  const reply = await request(...parts);
  return [await reply.json(), JSON.parse(reply.headers.get("X-Notices") ?? "[]")];
}
