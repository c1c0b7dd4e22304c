/** The Share button of a game that is over. */

import { onPress } from "../lib/dom.js";
import { shownName } from "../lib/names.js";
import { share } from "../lib/share.js";
import { gettext } from "../lib/text.js";
import { pointsText } from "./pieces.js";

/** @typedef {{code: string, seats: {name: string, score: number, place: number | null}[]}} Result */

/** @param {string} button its id @param {() => Result} result */
export function shareResultOn(button, result) {
  onPress(button, () => {
    const { code, seats } = result();
    const scores = seats
      .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0) || b.score - a.score)
      .map(({ name, score }) =>
        gettext("%(name)s: %(score)s", { name: shownName(name), score: pointsText(score) }),
      );
    const text = gettext("A game of Farkel. %(scores)s", { scores: scores.join(" · ") });
    // The table's own link would lead its players on to their next game.
    void share({ text, url: `/t/${code}/review` });
  });
}
