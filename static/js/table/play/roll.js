/** The roll on the felt. */

import { largeDie } from "../../game/large_dice.js";
import { all, byId, redraw } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/text.js";
import { myMove, onUpdate, view } from "../state/view.js";
import { tapDie } from "./picking.js";
import { scene } from "./scene.js";

const holder = byId("dice");

onUpdate(() => {
  const { dice, picks, dead, over, clear = false } = scene();
  holder.classList.toggle("clear", clear);
  holder.inert = clear;
  redraw(holder, [dice, clear], () =>
    dice.map((face, position) => largeDie(face, () => tapDie(position))),
  );
  const inPlay = myMove() && Boolean(view.table.turn?.dice.length);
  all(".die", holder).forEach((element, position) => {
    element.classList.toggle("dead", dead[position]);
    const values = { position: position + 1, face: dice[position] };
    element.dataset.note = over[position] ? pgettext("on a die: past the target", "over") : "";
    element.setAttribute(
      "aria-label",
      over[position]
        ? gettext("Die %(position)s: %(face)s, which would go past the target", values)
        : gettext("Die %(position)s: %(face)s", values),
    );
    element.setAttribute("aria-pressed", `${picks.includes(position)}`);
    element.setAttribute("aria-disabled", `${!inPlay || dead[position]}`);
  });
});
