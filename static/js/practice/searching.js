/** The page is answered with a 202 for as long as its game is being searched for mistakes. */

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 5000;

/** @param {number} pause */
async function look(pause) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  const reply = await fetch(location.href).catch(() => null);
  if (reply && reply.status !== 202 && reply.status < 500) location.reload();
  else look(Math.min(pause * 1.5, LONGEST_PAUSE_MS));
}

look(FIRST_PAUSE_MS);
