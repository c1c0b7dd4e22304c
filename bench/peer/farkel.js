// Classic Farkel for boardgame.io, with the site's two moves: keep and roll, or keep and bank.

const { INVALID_MOVE } = require("boardgame.io/core");

const TARGET = 10_000;
const OPENING = 500;

/** @param {number[]} dice @returns {number} 0 unless every die scores */
function pointsFor(dice) {
  const counts = [1, 2, 3, 4, 5, 6].map((face) => dice.filter((die) => die === face).length);
  if (counts.every((count) => count === 1)) return 1000;
  if (counts.filter((count) => count === 2).length === 3) return 750;
  let points = 0;
  for (const [index, count] of counts.entries()) {
    const face = index + 1;
    if (count >= 3) points += (face === 1 ? 1000 : 100 * face) * 2 ** (count - 3);
    else if (face === 1 || face === 5) points += count * (face === 1 ? 100 : 50);
    else if (count) return 0;
  }
  return points;
}

/** @type {Map<string, {dice: number[], points: number}[]>} */
const keepsOfRoll = new Map();

/** Worked out once for each roll, so that the rules cost next to nothing. @param {number[]} roll */
function legalKeeps(roll) {
  const sorted = [...roll].sort();
  const key = sorted.join("");
  if (!keepsOfRoll.has(key)) {
    const keeps = new Map();
    for (let chosen = 1; chosen < 2 ** roll.length; chosen++) {
      const dice = sorted.filter((_, position) => (chosen >> position) & 1);
      const points = pointsFor(dice);
      if (points) keeps.set(dice.join(""), { dice, points });
    }
    keepsOfRoll.set(key, [...keeps.values()]);
  }
  return keepsOfRoll.get(key);
}

const newTurn = () => ({ points: 0, dice: [], keeps: [] });

/** @param {any} turn @param {number[]} dice */
function findKeep(turn, dice) {
  const wanted = [...dice].sort().join("");
  return turn.keeps.find((keep) => keep.dice.join("") === wanted);
}

/** @param {any} G @param {number} seat @param {number} points */
function canBank(G, seat, points) {
  if (G.scores[seat] === 0 && points < OPENING) return false;
  return G.finisher === null || G.scores[seat] + points > Math.max(...G.scores);
}

/** @param {any} context */
function passDice({ G, ctx, events }) {
  G.turn = newTurn();
  if ((ctx.playOrderPos + 1) % ctx.numPlayers !== G.finisher) events.endTurn();
  else events.endGame({ winner: G.scores.indexOf(Math.max(...G.scores)) });
}

/** @param {any} context @param {number[]} kept */
function roll(context, kept) {
  const { G, ctx, random } = context;
  const keep = G.turn.dice.length ? findKeep(G.turn, kept) : { dice: [], points: 0 };
  if (keep?.dice.length !== kept.length) return INVALID_MOVE;
  const points = G.turn.points + keep.points;
  const dice = random.D6(G.turn.dice.length - kept.length || 6);
  const keeps = legalKeeps(dice).map((each) => ({
    ...each,
    can_bank: canBank(G, ctx.playOrderPos, points + each.points),
  }));
  G.lastRoll = dice;
  if (keeps.length) G.turn = { points, dice, keeps };
  else passDice(context);
}

/** @param {any} context @param {number[]} kept */
function bank(context, kept) {
  const { G, ctx } = context;
  const keep = findKeep(G.turn, kept);
  if (!keep?.can_bank) return INVALID_MOVE;
  G.scores[ctx.playOrderPos] += G.turn.points + keep.points;
  if (G.scores[ctx.playOrderPos] >= TARGET) G.finisher ??= ctx.playOrderPos;
  passDice(context);
}

module.exports = {
  name: "farkel",
  // Otherwise every saved state would carry the turn's earlier states.
  disableUndo: true,
  setup: ({ ctx }) => ({
    scores: Array(ctx.numPlayers).fill(0),
    finisher: null,
    lastRoll: [],
    turn: newTurn(),
  }),
  moves: { roll: { move: roll, client: false }, bank },
};
