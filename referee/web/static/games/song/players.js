// The score track, and each player's Character.

import { openDialog } from "../../js/dialog.js";
import { h } from "../../js/dom.js";
import { count, list } from "../../js/words.js";

export function track({ players, closing }) {
  const done = closing ? players.findIndex(({ telling }) => telling) : 0; // who will not tell again
  const top = Math.max(10, ...players.map(({ score }) => score));
  return h(
    "ul.song-track",
    { "aria-label": "Scores" },
    players.map((player, seat) => h("li", marker(player, top), aims(player, seat >= done))),
  );
}

function marker(player, top) {
  const { name, score, colour, telling, envoys_left: envoys, last_word: last } = player;
  return h(
    "button.song-player",
    {
      "data-colour": colour,
      "aria-current": telling,
      style: { "--share": Math.max(0, score) / top },
      onclick: () => openDialog(name, () => character(player)),
    },
    h(
      "span.unseen",
      `${name}, ${count(score, "point")}, ${count(envoys, "Envoy")}`,
      last && ", Last Word",
    ),
    h(
      "span.song-name",
      { "aria-hidden": true },
      h("b", telling && "✎ ", name),
      h("small", "●".repeat(envoys) || "no Envoys", last && h("span.song-last", " Last Word")),
    ),
    h("b.song-score", { "aria-hidden": true }, score),
  );
}

/** What the whole table should know of a player, without asking. */
function aims({ members, telling, goal, favourite_words: words }, toTell) {
  return h(
    ".song-aims",
    toTell && members.length > 0 && h("p", telling ? "Now: " : "Next: ", h("b", members[0])),
    goal && h("p", { title: goal.hint }, "Goal: ", h("b", goal.label)),
    words.length > 0 && h("p", h("i", words.join(", "))),
  );
}

export function character(player) {
  const { goal, favourite_words: words, power } = player;
  const unnamed = player.colour === player.character.toLowerCase(); // as it may be, with the box
  return h(
    ".stack",
    h("p", h("b", player.character), !unnamed && `, whose colour is ${player.colour}.`),
    player.members.length > 0 && h("p", h("b", "In turn: "), list(player.members)),
    goal && h("p", h("b", `Goal, ${goal.label}: `), goal.hint),
    words.length > 0 && h("p", h("b", "Favourite words: "), list(words)),
    power && h("p", power),
    player.last_word && h("p.soft", "Has the Last Word: the game ends after this player's turn."),
  );
}
