/** Waits for an answer. The visitor may not know the table's code yet, so there is no socket. */

const STILL_WAITING = 202;

async function look() {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (reply?.ok && reply.status !== STILL_WAITING) location.replace(location.href);
  else setTimeout(look, 2000);
}

setTimeout(look, 1000);
