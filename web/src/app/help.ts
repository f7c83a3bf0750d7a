import { keepOffline } from "../offline/register";
import { button } from "../ui/button";
import { dialog } from "../ui/dialog";
import { el } from "../ui/dom";
import { say } from "../ui/messages";

const PLAYING = {
  Esc: "RUN/STOP",
  "Page Up": "RESTORE",
  "Tab, held": "The Commodore key",
  "Tab, tapped": "Leave the machine for the controls",
  "Ctrl+V": "Type what is on the clipboard, or open it if it is a listing or a picture",
  F12: "The machine's own menu, which lists all its keys",
};
const PROOFREADING = {
  "1 to 9": "On the card: take that reading",
  Enter: "On the card: the line is right",
  E: "On the card: edit the line",
  "← →": "On the card: the previous or next doubt",
  "{": "Offer the names of control keys",
  "{SHIFT A}": "Spells a letter that is printed underlined",
  "[<A>]": "Spells one with the Commodore key",
  "Ctrl+Space": "Offer BASIC's keywords",
  F8: "Go to the next warning",
  "Ctrl+Enter": "Run",
};

function table(keys: Record<string, string>): HTMLElement {
  const rows = Object.entries(keys).flatMap(([key, effect]) => [
    el("dt", {}, el("kbd", {}, key)),
    el("dd", {}, effect),
  ]);
  return el("dl", {}, ...rows);
}

async function fetchReader(): Promise<void> {
  if (!(await keepOffline("reader"))) throw new Error("The browser could not keep the reader.");
  say("Pages can now be read offline too.");
}

export function showHelp(): void {
  dialog(
    "About breadbin",
    el(
      "p",
      {},
      "A Commodore 64, VIC-20 and PET that needs no ROMs, and reads programs from magazine pages. It all happens in this browser, and your work is kept only here.",
    ),
    el("h3", {}, "Playing"),
    table(PLAYING),
    el("h3", {}, "Proofreading"),
    table(PROOFREADING),
    el("h3", {}, "Offline"),
    el(
      "p",
      {},
      "The site works without a connection. The reader of pages is large, so it is fetched when you first use it.",
    ),
    el("div", { class: "row" }, button("Fetch the reader now", fetchReader, { icon: "download" })),
    el(
      "p",
      { class: "quiet" },
      "breadbin is free software, under the MIT licence. ",
      el("a", { href: "licenses.txt" }, "The licences of the libraries in its scripts"),
      ".",
    ),
  );
}
