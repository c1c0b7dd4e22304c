/** 32 hex digits. Not `crypto.randomUUID`, which a plain-http page on a LAN does not have. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** For looks and timing only. @param {number} least @param {number} most */
export const between = (least, most) => least + Math.random() * (most - least);
