// Dropping in a recording of one tale or a whole evening, and confirming its rows.

import { load, post, reload, upload } from "../../js/api.js";
import {
  button,
  choice,
  dropTarget,
  filePicker,
  form,
  textArea,
  textField,
} from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { guarded } from "../../js/page.js";
import { play } from "../../js/player.js";
import { progress } from "../../js/screens/frame.js";
import { clock, count } from "../../js/words.js";
import { deckChoices } from "./decks.js";

const STATUS = "song/recording";
const POLL_MS = 500;
const BLANK = { teller: "Teller", beginning: "", story: [], ending: "", own_colour: [] };

// Kept in the tab, so that a reload loses nothing. `takes` is null until they have been sought.
const draft = JSON.parse(sessionStorage.recording ?? '{ "deck": "hearthside", "takes": null }');
let busy = false;

export function recording() {
  const [status, shelf] = [load(STATUS), load("song/decks")];
  if (!status || !shelf) return null;
  sessionStorage.recording = JSON.stringify(draft);
  const decks = deckChoices(shelf.decks);
  return [
    h("h1", "Judge a recording"),
    busy
      ? progress(status.work ?? { label: "Reading the file", fraction: null })
      : [status.file && draft.takes && confirmation(status.file), dropZone(decks, status.file)],
  ];
}

function dropZone(decks, file) {
  const sources = [...decks, [null, "None: I will give the cards"]];
  return h(
    "section.panel.song-drop",
    dropTarget(drop),
    h("p.lead", "Drop the audio or video of one tale, or of a whole evening, here."),
    h(
      ".cluster",
      choice("The deck it was told from", draft, "deck", sources),
      filePicker("Choose a recording", drop, { key: "o" }),
      file && button(`Search ${file} again`, () => patiently(search)),
    ),
  );
}

function drop(file) {
  return patiently(async () => {
    draft.takes = null;
    await upload("upload/song/recording", file);
    await search();
  });
}

async function search() {
  const found = draft.deck ? await post("song/recording/takes", { deck: draft.deck }) : [];
  draft.takes = found.map(editable);
}

async function patiently(job) {
  const polling = setInterval(guarded(reload), POLL_MS, STATUS);
  busy = true;
  try {
    await job();
  } finally {
    clearInterval(polling);
    await reload(STATUS).finally(() => (busy = false));
  }
}

function editable({ tale, span = null }) {
  return { tale, span, story: tale.story.join("\n"), own: tale.own_colour.join(", ") };
}

function confirmation(file) {
  const { takes } = draft;
  const add = (tale) => takes.push(editable({ tale }));
  const fromSheet = async (sheet) => add(await upload("upload/song/sheet", sheet));
  const nothing = draft.deck
    ? `No tale has been found in ${file}. Try another deck, or give its cards.`
    : `Which cards were told in ${file}?`;
  const heading = takes.length
    ? `${count(takes.length, "tale")} in ${file}. Are the rows right?`
    : nothing;
  return form(
    ".stack",
    () => patiently(judge),
    h("div", { role: "status" }, h("h2", heading)),
    h(".columns", takes.map(takeFields)),
    h(
      ".actions",
      takes.length > 0 && button("Yes, judge", null, { kind: "primary", type: "submit", key: "y" }),
      button("Type a tale's cards", () => add({ ...BLANK }), { key: "t" }),
      filePicker("Use a tale sheet", fromSheet, { key: "s", accept: ".toml" }),
    ),
  );
}

function takeFields(take, index) {
  const { tale, span } = take;
  const hear = () => play(`/api/song/recording/opening?start=${span.start}`);
  return h(
    "section.panel",
    h(
      ".cluster",
      h("h3.grow", span ? `${clock(span.start)} to ${clock(span.end)}` : "The whole recording"),
      span && button("▶ Hear it begin", hear),
      button("Not a tale", () => draft.takes.splice(index, 1), { kind: "quiet" }),
    ),
    h(
      ".cluster",
      textField("Teller", tale, "teller", { required: true }),
      textField("The numbers of the cards in their colour", take, "own"),
    ),
    textField("Beginning", tale, "beginning", { required: true }),
    textArea("Story cards, one to a line", take, "story", { rows: 4 }),
    textField("Ending", tale, "ending", { required: true }),
  );
}

async function judge() {
  const takes = draft.takes.map(({ tale, span, story, own }) => ({
    span,
    tale: {
      ...tale,
      story: story.split("\n").filter((line) => line.trim()),
      own_colour: (own.match(/\d+/g) ?? []).map(Number),
    },
  }));
  const { name } = await post("song/recording/confirm", takes);
  draft.takes = null;
  location.hash = `#/table/${name}/replay/0`;
}
