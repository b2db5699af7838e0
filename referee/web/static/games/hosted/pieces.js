// What the screens of Before There Were Stars and Legend Has It share.

import { button, textField } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { useStyles } from "../../js/page.js";
import { tellingControls } from "../../js/telling.js";

useStyles("hosted.css", import.meta.url);

/** A field for each name, and always an empty one while there is a seat to spare. */
export function nameFields(players, most) {
  const seats = Math.min(most, Math.max(3, players.findLastIndex(Boolean) + 2));
  return h(
    ".hosted-names",
    Array.from({ length: seats }, (_, seat) =>
      textField(`Player ${seat + 1}`, players, seat, { maxlength: 60, required: seat === 0 }),
    ),
  );
}

export function named(players) {
  return players.map((name) => name?.trim()).filter(Boolean);
}

/** Cards of which one is chosen. `options` are [value, title, text]. */
export function chooseOne(label, answers, name, options) {
  const option = ([value, title, text]) =>
    button([h("b", title), h("small", text)], () => (answers[name] = value), {
      "aria-pressed": answers[name] === value,
    });
  return h(".hosted-options", { role: "group", "aria-label": label }, options.map(option));
}

/** Before a story, the ways to begin it with `event`; during it, the ways to end it. */
export function storyControls(table, cards, event, ...extra) {
  if (table.view.telling) return h(".actions", tellingControls(table, cards, "End the story"));
  return h(
    ".actions",
    button("Begin the story", () => table.listen(event()), { kind: "primary", key: "Enter" }),
    button("Type it, or use a recording", () => table.act(event()), { key: "t" }),
    extra,
  );
}

/** On the teller's own phone. The phone that is passed round cannot act. */
export function phoneStoryButton(seat, teller) {
  if (!seat.act || seat.view.seat !== teller) return null;
  return seat.view.telling
    ? button("End the story", seat.stop, { disabled: seat.view.pulse?.stage === "checking" })
    : button("Begin the story", () => seat.act({ kind: "begin" }), { kind: "primary" });
}
