/** An account's named rule sets: picking, saving and deleting them, without leaving the form. */

import { csrfHeader } from "../lib/csrf.js";
import {
  all,
  button,
  byId,
  dataIn,
  h,
  inputById,
  onPress,
  redraw,
  setText,
  show,
} from "../lib/dom.js";
import { asTyped, isolatedAsTyped } from "../lib/names.js";
import { gettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { carried } from "../page/carried.js";
import { changedFrom, names, queryOf, whenChanged } from "./fields.js";
import { isFilledIn, pick, regardAs, shownSet } from "./presets.js";

/** @import { SavedSet } from "./presets.js" */
/** @typedef {{status?: number, message?: string, sets?: SavedSet[], saved?: number}} Reply */

const NAME_TAKEN = 409;
const PATIENCE_MS = 15_000;
const nameBox = inputById("set-name");
const dialog = /** @type {HTMLDialogElement} */ (byId("set-confirm"));

/** @type {SavedSet[]} */
let sets = dataIn("saved-sets");
let onYes = () => {};

function draw() {
  redraw(byId("saved-choices"), sets, () => sets.map(choice));
  redraw(byId("saved-list"), sets, () => sets.map(row));
  const shown = shownSet();
  for (const [index, element] of all("#saved-choices button").entries()) {
    element.setAttribute("aria-pressed", `${sets[index].id === shown?.id}`);
  }
}

/** @param {SavedSet} set */
function choice(set) {
  const choose = () => {
    nameBox.value = set.name;
    pick(set);
  };
  return button("choice", choose, asTyped(set.name));
}

/** @param {SavedSet} set */
function row(set) {
  const name = isolatedAsTyped(set.name);
  const ask = () =>
    confirmThen(gettext("Delete “%(name)s”?", { name }), gettext("Delete"), () => remove(set));
  const deleting = button("button.quiet.danger", ask, gettext("Delete"));
  deleting.setAttribute("aria-label", gettext("Delete %(name)s", { name }));
  const about = h("div", {}, h("b", {}, asTyped(set.name)), h("p.help", {}, set.line));
  return h("li", {}, about, deleting);
}

/** @param {string} question @param {string} yes @param {() => void} action */
function confirmThen(question, yes, action) {
  setText("set-question", question);
  setText("set-yes", yes);
  onYes = action;
  dialog.showModal();
}

/** @param {string} url @param {URLSearchParams} [body] @returns {Promise<Reply>} */
async function post(url, body) {
  const headers = csrfHeader();
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(url, { method: "POST", headers, body, signal });
    return { ...(await reply.json()), status: reply.status };
  } catch {
    return { message: gettext("That didn’t go through. Check your connection, and try again.") };
  }
}

/** @param {string} text */
function sayProblem(text) {
  setText("set-problem", text);
  show("set-problem", text);
}

async function save(replace = false) {
  const name = nameBox.value.trim();
  if (!name) {
    nameBox.focus();
    return sayProblem(gettext("Type a name first."));
  }
  const body = queryOf(names);
  body.set("name", name);
  if (replace) body.set("replace", "");
  sayProblem("");
  const reply = await post(byId("saving").dataset.url ?? "", body);
  if (reply.status === NAME_TAKEN) {
    const question = gettext("Replace the rules saved as “%(name)s”?", {
      name: isolatedAsTyped(name),
    });
    return confirmThen(question, gettext("Replace"), () => save(true));
  }
  if (!reply.sets) return sayProblem(reply.message ?? "");
  sets = reply.sets;
  regardAs(sets.find(({ id }) => id === reply.saved));
  toast(gettext("Saved. You’ll find it under the presets."));
}

/** @param {SavedSet} set */
async function remove(set) {
  const reply = await post(set.delete_url);
  if (!reply.sets) return toast(reply.message ?? "");
  sets = reply.sets;
  regardAs(sets.find(({ id }) => id === shownSet()?.id));
}

onPress("save-set", () => save());
onPress("set-no", () => dialog.close());
onPress("set-yes", () => {
  dialog.close();
  onYes();
});
nameBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  // It would send the form around it.
  event.preventDefault();
  void save();
});
whenChanged(draw);
// The form may have begun from one, as the last rules played or in a link.
if (changedFrom().length) regardAs(sets.find(isFilledIn));
const shownBefore = carried("saved set", () => shownSet()?.id);
if (shownBefore) regardAs(sets.find(({ id }) => id === shownBefore));
