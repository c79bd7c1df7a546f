// Talks to the league's server, if the workshop is on one.

import { data } from "../../report/scripts/data.js";

const NO_ANSWER = "The server does not answer. Your code is safe. Try again in a minute.";

// Resolves to the server's JSON, or to an `error` that `isSilent`.
export async function askLeague(path = "", options = {}) {
  try {
    return await (await fetch(data.hand_in + path, options)).json();
  } catch {
    return { error: NO_ANSWER, isSilent: true };
  }
}

export async function signOut() {
  const { csrf_token } = data.hand_in ? await askLeague() : {};
  if (!csrf_token) return;
  await fetch("/sign-out", { method: "POST", body: new URLSearchParams({ csrf_token }) });
}
