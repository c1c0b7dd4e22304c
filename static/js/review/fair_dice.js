/** The draws of docs/dice.md, in WebCrypto. games/engine/dice.py is the server's side. */

const FACES = 6;

const bytesOf = (/** @type {string} */ text) => new TextEncoder().encode(text);

const fromHex = (/** @type {string} */ hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @param {BufferSource} data */
async function sha256(data) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} secret in hex */
export const commitmentTo = (secret) => sha256(fromHex(secret));

/** @param {string} secret in hex @param {string[]} seeds */
export async function fairDice(secret, seeds) {
  const method = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", fromHex(secret), method, false, ["sign"]);
  const mix = await sha256(bytesOf(seeds.join(",")));

  /** @param {string} label @param {number} among @param {number} count */
  async function choices(label, among, count) {
    const limit = 256 - (256 % among);
    const found = [];
    for (let block = 0; found.length < count; block++) {
      const message = bytesOf(`farkel-v1|${mix}|${label}|${block}`);
      const bytes = new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
      found.push(...bytes.filter((byte) => byte < limit).map((byte) => byte % among));
    }
    return found.slice(0, count);
  }

  return {
    mix,
    firstSeat: async () => (await choices("first", seeds.length, 1))[0],
    /** @param {number} seat @param {number} turn @param {number} roll @param {number} dice */
    roll: async (seat, turn, roll, dice) =>
      (await choices(`${seat}|${turn}|${roll}`, FACES, dice)).map((choice) => choice + 1),
  };
}
