// Calls the JSON API.

export class Refusal extends Error {
  constructor(message, suggestions = []) {
    super(message);
    this.suggestions = suggestions;
  }
}

/** Leaves out the empty values. */
export const given = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value || value === 0));

async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Refusal("The server does not answer. Is ppstream serve still running?");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw new Refusal(problem.error ?? `The server failed (${response.status}).`, problem.suggestions);
}

export const withQuery = (path, values) => `${path}?${new URLSearchParams(given(values))}`;

export const get = (path, values = {}) => call(withQuery(path, values));

export const post = (path, values) =>
  call(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(given(values)),
  });
