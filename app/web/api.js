// Requests to the API. One that gets no answer is sent again, unchanged, until it gets one.

const TIMEOUT_MS = 12_000; // longer than the server lets any solving take
const PATIENCE_MS = 3000; // a longer wait is explained
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;

/** The server said no. `problem` is its problem document. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** Fires "change" when `trouble()` may have changed. */
export const connection = new EventTarget();
const struggling = new Map(); // from each waiting request (its own options object) to the reason

/** Why requests are waiting: "serverDown", "rateLimited", or undefined if none is. */
export const trouble = () => [...struggling.values()].at(-1);

export const get = (path, signal) => request(path, {}, signal);

export function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) }, signal);
}

async function request(path, options, signal) {
  try {
    for (let failures = 0; ; failures++) {
      const impatience = setTimeout(report, PATIENCE_MS, options, "serverDown");
      const answer = await attempt(path, options);
      clearTimeout(impatience);
      signal?.throwIfAborted();
      if (answer?.ok) return answer.body;
      if (answer && answer.status < 500 && answer.status !== 429) throw new Refusal(answer.body);
      // One lost answer is no news to the player.
      if (answer?.status === 429) report(options, "rateLimited");
      else if (failures > 0) report(options, "serverDown");
      const pause = answer?.retryAfterMs || Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
      await sleep(pause, signal);
      signal?.throwIfAborted();
    }
  } finally {
    report(options, undefined);
  }
}

async function attempt(path, options) {
  try {
    const response = await fetch(`v1/${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After"));
    return { ok: response.ok, status: response.status, retryAfterMs, body: await response.json() };
  } catch {
    return null; // no connection, no answer in time, or a proxy's own error page
  }
}

function sleep(ms, signal) {
  return new Promise((wake) => {
    setTimeout(wake, ms);
    signal?.addEventListener("abort", wake, { once: true });
  });
}

function report(request, reason) {
  if (reason) struggling.set(request, reason);
  else if (!struggling.delete(request)) return;
  connection.dispatchEvent(new Event("change"));
}
