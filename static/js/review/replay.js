/** Drawing the move that is being looked at. */

import { diceText, dieFace, nameLabel, pointsText, roundOfText, tag } from "../game/pieces.js";
import { positionsOf, restingDice } from "../game/turns.js";
import { byId, h, inputById, setText } from "../lib/dom.js";
import { isolated } from "../lib/names.js";
import { gettext, ngettext } from "../lib/text.js";
import { amountText, decisionAt, markLabel, reviewedChance } from "./analysis.js";
import { inTournament, moves, nameOf, onUpdate, players, record, turns, view } from "./game.js";
import { pictured } from "./pictured_move.js";

/** @import { Decision } from "./analysis.js" */
/** @import { Move } from "./moves.js" */

onUpdate(() => {
  const move = moves[view.move];
  const decision = decisionAt(move.n);
  byId("replay-scores").replaceChildren(...record.seats.map(({ seat }) => score(move, seat)));
  byId("replay-table").replaceChildren(...table(move));
  byId("judgement").replaceChildren(...(decision ? judgement(decision) : []));
  byId("replay").dataset.move = `${view.move}`;
  inputById("slider").setAttribute("aria-valuetext", position());
  setText("replay-words", inWords(move, decision));
});

const position = () =>
  view.move
    ? gettext("Move %(move)s of %(moves)s", { move: view.move, moves: moves.length - 1 })
    : gettext("The start");

/** @param {Move} move @param {number} seat */
function score(move, seat) {
  const joined = seat < move.scores.length;
  const chance = view.analysis?.chances[view.move][seat];
  const playing = chance === undefined ? "" : reviewedChance(chance);
  const standing = joined ? playing : gettext("not here yet");
  const note = move.resigned.includes(seat) ? gettext("resigned") : standing;
  return h(
    "li",
    { "data-colour": players[seat].colour, "aria-current": seat === move.seat },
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
  const resting = h(
    "div.dice.rolled",
    {},
    ...restingDice(record.rules.dice_count ?? 6).map(dieFace),
  );
  for (const face of resting.children) face.classList.add("dimmed");
  const dice = rolled ? diceRow("rolled", rolled.dice ?? [], () => Boolean(farkel)) : resting;
  return [
    h("p.where", {}, [position(), ...round(move)].join(" · "), standIn && tag(gettext("stand-in"))),
    h("p.action", {}, action(move)),
    diceRow("chosen", kept ? move.from : [], (at) => !keptAt.includes(at)),
    banked ? h("p.banked.number", {}, `+${pointsText(move.points)}`) : dice,
    h("p.outcome", {}, outcome(move)),
  ];
}

/** Only in a game of so many rounds. @param {Move} move */
function round({ n, has }) {
  const { ending, rounds = 0 } = record.rules;
  const turn = (has.rolled || has.banked) && turns.find(({ last }) => last >= n);
  if (ending !== "rounds" || !turn) return [];
  return [roundOfText(turn.round + 1, rounds, record.seats.length, inTournament)];
}

/** @param {string} kind @param {number[]} dice @param {(position: number) => boolean} isDimmed */
function diceRow(kind, dice, isDimmed) {
  const faces = dice.map(dieFace);
  for (const [at, face] of faces.entries()) face.classList.toggle("dimmed", isDimmed(at));
  const values = { dice: diceText(dice) };
  const label =
    kind === "chosen"
      ? gettext("Chosen from %(dice)s", values)
      : gettext("Rolled %(dice)s", values);
  return h(`div.dice.${kind}`, dice.length ? { role: "img", "aria-label": label } : {}, ...faces);
}

/** @param {Move} move */
function action({ seat, has }) {
  if (seat === null)
    return has.ended?.reason === "host" ? gettext("The host ends the game") : gettext("Play stops");
  const name = isolated(nameOf(seat));
  if (has.started && record.seeds.length === 1) return gettext("%(name)s plays alone", { name });
  if (has.started) return gettext("%(name)s goes first", { name });
  if (has.joined) return gettext("%(name)s joins the game", { name });
  if (has.resigned?.by === "host") return gettext("%(name)s is dropped", { name });
  if (has.resigned) return gettext("%(name)s resigns", { name });
  if (has.piggyback)
    return ngettext(
      "%(name)s takes %(points)s and rolls %(count)s die",
      "%(name)s takes %(points)s and rolls %(count)s dice",
      has.rolled?.dice?.length ?? 0,
      { name, points: pointsText(has.piggyback.points ?? 0) },
    );
  if (!has.kept) return gettext("%(name)s rolls", { name });
  const values = { name, points: pointsText(has.kept.points ?? 0) };
  if (has.banked) return gettext("%(name)s keeps %(points)s and banks", values);
  return ngettext(
    "%(name)s keeps %(points)s and rolls %(count)s die",
    "%(name)s keeps %(points)s and rolls %(count)s dice",
    has.rolled?.dice?.length ?? 0,
    values,
  );
}

/** @param {Move} move */
function outcome({ seat, has, points, from, scores }) {
  const hot = has.rolled && has.kept?.dice?.length === from.length;
  const parts = [
    hot && gettext("Hot dice!"),
    has.farkel &&
      (points
        ? gettext("Farkel! %(points)s lost.", { points: pointsText(points) })
        : gettext("Farkel!")),
    has.farkel?.reason === "past_target" && gettext("That roll would go past the target."),
    has.rolled &&
      !has.farkel &&
      points &&
      gettext("%(points)s this turn.", { points: pointsText(points) }),
    has.banked && gettext("That makes %(score)s.", { score: pointsText(scores[seat ?? 0]) }),
    has.penalty &&
      gettext("A third running costs %(points)s.", { points: pointsText(has.penalty.points ?? 0) }),
    has.last_round && gettext("The last round begins."),
    has.ended && ending(has.ended.seat),
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {number | null} winner */
function ending(winner) {
  if (record.seats.length === 1) return gettext("The game is over.");
  return winner === null
    ? gettext("No winner.")
    : gettext("%(name)s wins!", { name: isolated(nameOf(winner)) });
}

/** @param {Decision} decision */
function judgement(decision) {
  const { mark } = decision;
  const line = h("p", {}, mark && markLabel(mark), ` ${verdictOn(decision)}`);
  return decision.pictured ? [line, pictured(decision, ["best"])] : [line];
}

/** @param {Decision} decision */
function verdictOn({ cost, reason }) {
  if (reason) return gettext("Gave up %(amount)s.", { amount: amountText(cost) });
  return view.analysis?.exact ? gettext("✓ Best move") : gettext("✓ Best, by estimate");
}

/** @param {Move} move @param {Decision | undefined} decision */
function inWords(move, decision) {
  const dice = diceText(move.has.rolled?.dice ?? []);
  const done = dice
    ? gettext("%(action)s: %(dice)s.", { action: action(move), dice })
    : gettext("%(action)s.", { action: action(move) });
  const judged = byId("judgement").querySelector("p")?.textContent;
  const better = decision?.reason && gettext("Better: %(best)s", { best: decision.best });
  return [done, outcome(move), judged, better].filter(Boolean).join(" ");
}
