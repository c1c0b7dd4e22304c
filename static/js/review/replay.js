/** Drawing the move that is being looked at. */

import { byId, h, inputById, setText } from "../lib/dom.js";
import { dieFace, isolated, nameLabel, pointsText, tag } from "../lib/pieces.js";
import { positionsOf } from "../lib/turns.js";
import { chanceText, decisionAt, judgement } from "./analysis.js";
import { moves, nameOf, onUpdate, record, view } from "./game.js";

/** @import { Move } from "./moves.js" */

onUpdate(() => {
  const move = moves[view.move];
  const decision = decisionAt(move.n);
  byId("replay-scores").replaceChildren(...record.seats.map(({ seat }) => score(move, seat)));
  byId("replay-table").replaceChildren(...table(move));
  byId("judgement").replaceChildren(...(decision ? judgement(decision) : []));
  byId("replay").dataset.move = `${view.move}`;
  inputById("slider").setAttribute("aria-valuetext", position());
  setText("replay-words", inWords(move));
});

const position = () => (view.move ? `Move ${view.move} of ${moves.length - 1}` : "The start");

/** @param {Move} move @param {number} seat */
function score(move, seat) {
  const joined = seat < move.scores.length;
  const chance = view.analysis?.chances[view.move][seat];
  const playing = chance === undefined ? "" : chanceText(chance);
  const note = move.resigned.includes(seat) ? "resigned" : joined ? playing : "not here yet";
  return h(
    "li",
    { "data-colour": seat, "aria-current": seat === move.seat },
    nameLabel(nameOf(seat)),
    joined && h("b.number", {}, pointsText(move.scores[seat])),
    h("small.number", {}, note),
  );
}

/** @param {Move} move */
function table(move) {
  const { kept, rolled, banked, farkel } = move.has;
  const standIn = (kept ?? rolled)?.by === "stand_in";
  const keptAt = positionsOf(kept?.dice ?? [], move.from);
  return [
    h("p.where", {}, position(), standIn && tag("stand-in")),
    h("p.action", {}, action(move)),
    diceRow("chosen", kept ? move.from : [], (at) => !keptAt.includes(at)),
    banked
      ? h("p.banked.number", {}, `+${pointsText(move.points)}`)
      : diceRow("rolled", rolled?.dice ?? [], () => Boolean(farkel)),
    h("p.outcome", {}, outcome(move)),
  ];
}

/** @param {string} kind @param {number[]} dice @param {(position: number) => boolean} isIdle */
function diceRow(kind, dice, isIdle) {
  const faces = dice.map(dieFace);
  for (const [at, face] of faces.entries()) face.classList.toggle("idle", isIdle(at));
  const label = `${kind === "chosen" ? "Chosen from" : "Rolled"} ${dice.join(", ")}`;
  return h(`div.dice.${kind}`, dice.length ? { role: "img", "aria-label": label } : {}, ...faces);
}

/** @param {Move} move */
function action({ seat, has }) {
  if (seat === null) return has.ended?.reason === "host" ? "The host ends the game" : "Play stops";
  const name = isolated(nameOf(seat));
  if (has.started) return `${name} goes first`;
  if (has.joined) return `${name} joins the game`;
  if (has.resigned) return `${name} ${has.resigned.by === "host" ? "is dropped" : "resigns"}`;
  if (!has.kept) return `${name} rolls`;
  const dice = has.rolled?.dice?.length;
  const then = has.banked ? "banks" : `rolls ${dice} ${dice === 1 ? "die" : "dice"}`;
  return `${name} keeps ${pointsText(has.kept.points ?? 0)} and ${then}`;
}

/** @param {Move} move */
function outcome({ seat, has, points, from, scores }) {
  const hot = has.rolled && has.kept?.dice?.length === from.length;
  const winner = has.ended?.seat ?? null;
  const parts = [
    hot && "Hot dice!",
    has.farkel && (points ? `Farkel! ${pointsText(points)} lost.` : "Farkel!"),
    has.rolled && !has.farkel && points && `${pointsText(points)} this turn.`,
    has.banked && `That makes ${pointsText(scores[seat ?? 0])}.`,
    has.penalty && `A third running costs ${pointsText(has.penalty.points ?? 0)}.`,
    has.last_round && "The last round begins.",
    has.ended && (winner === null ? "No winner." : `${isolated(nameOf(winner))} wins!`),
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {Move} move */
function inWords(move) {
  const dice = move.has.rolled?.dice?.join(", ");
  const judged = byId("judgement").textContent;
  return `${action(move)}${dice ? `: ${dice}` : ""}. ${outcome(move)} ${judged}`;
}
