// What a phone says about its microphone, in any game.

import { button, link } from "../controls.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { MIDDLE } from "../middle.js";

/** `on` and `off` work the microphone. `secureLink` is this seat's page over HTTPS. */
export function listening(view, microphone, { on, off, secureLink }) {
  const middle = view.seat === MIDDLE;
  if (!microphone.ready) {
    const secure = location.protocol === "https:";
    const label = middle ? "Switch the microphone on" : "Use this phone as my microphone";
    const press = secure ? on : () => openDialog("Before it can listen", () => warning(secureLink));
    return h("aside.phone-ear", button(label, press, { kind: middle ? "primary" : null }));
  }
  return h(
    "aside.phone-ear",
    { class: { live: microphone.called } },
    h("p.grow", { role: "status" }, standing(view, microphone)),
    h("meter", { value: microphone.level, "aria-label": "Microphone level" }),
    button("Off", off, { kind: "quiet", "aria-label": "Switch the microphone off" }),
  );
}

function standing({ seat, speaker }, { called, heard }) {
  if (!called) {
    const when = seat === MIDDLE ? "during a tale" : "when you tell";
    return [h("b", "Microphone ready"), h("small", `It listens only ${when}.`)];
  }
  const hint = seat === MIDDLE ? `Keep it near ${speaker}.` : "Keep it near you, and awake.";
  return [h("b", "This phone is listening"), h("small", heard ? hint : "Reaching the referee…")];
}

function warning(secureLink) {
  return [
    h(
      "p",
      "The next page will say that the connection is not private, because the referee’s ",
      "certificate was made on your own computer. Your voice goes only to that computer.",
    ),
    h(
      "ul.plain.ruled",
      h("li", h("b", "iPhone: "), "Show Details, then “visit this website”."),
      h("li", h("b", "Android: "), "Advanced, then Proceed."),
    ),
    h("p", "Then allow the microphone. The phone remembers for the next game."),
    link("Go on", secureLink, { kind: "primary" }),
  ];
}
