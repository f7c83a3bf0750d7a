// What stands beside the machine: the ways in, the Nims, and the user's work.

import builtIns from "virtual:built-ins";
import type { Work } from "../store/works";
import { button, choice } from "../ui/button";
import { IS_TOUCHED } from "../ui/device";
import { confirm } from "../ui/dialog";
import { el, refill } from "../ui/dom";
import { pickFiles, readClipboard } from "../ui/files";
import { count, when } from "../ui/words";
import type { App } from "./app";
import type { Opener } from "./opener";

function section(title: string, ...content: Node[]): HTMLElement {
  return el("section", { "aria-label": title }, el("h2", {}, title), ...content);
}

function waysIn(app: App, opener: Opener): HTMLElement {
  const pick = (source?: "camera") => async () => opener.open(await pickFiles(source));
  const photograph = button("Photograph", pick("camera"), {
    icon: "camera",
    class: IS_TOUCHED ? "primary" : undefined,
  });
  const choose = button("Choose files", pick(), {
    icon: "open",
    class: IS_TOUCHED ? undefined : "primary",
  });
  const zone = section(
    IS_TOUCHED ? "Photograph a magazine page" : "Drop a magazine page here",
    el(
      "p",
      {},
      "and its program runs. Scans, photos, PDFs, listings, disks, tapes and cartridges all work, and nothing leaves your device.",
    ),
    el(
      "div",
      { class: "row" },
      ...(IS_TOUCHED ? [photograph, choose] : [choose, photograph]),
      button("Paste", async () => opener.paste(await readClipboard()), { icon: "paste" }),
      button("Type one in", () => app.showEmptyDesk(), { icon: "edit" }),
    ),
    choice("Try a sample page", "A listing with checksums, as a magazine would print it", () =>
      opener.openSample(),
    ),
  );
  zone.className = "zone";
  return zone;
}

function nims(app: App): HTMLElement {
  const rows = builtIns.map(({ id, title, detail }) =>
    el(
      "li",
      {},
      choice(title, detail, () => app.jukebox.playBuiltIn(id)),
    ),
  );
  return section("Play a game of Nim", el("ul", { class: "list" }, ...rows));
}

function shelf(app: App): HTMLElement {
  const list = el("ul", { class: "list" });
  const whole = section("Your work", list);
  const row = (work: Work) => {
    const remove = async () => {
      await confirm(
        `Delete ${work.title}?`,
        "Its pages, corrections and saved states go too.",
        "Delete it",
      );
      await app.deleteWork(work);
    };
    const pages = work.sheets.length > 0 ? `${count(work.sheets.length, "page")} · ` : "";
    return el(
      "li",
      {},
      choice(work.title, pages + when(work.changed), () => app.openWork(work)),
      work.kind !== "program" &&
        button(`Proofread ${work.title}`, () => app.showDesk(work), { icon: "edit", isBare: true }),
      button(`Delete ${work.title}`, remove, { icon: "remove", isBare: true }),
    );
  };
  const fill = () => {
    refill(list, ...app.works.all().map(row));
    whole.hidden = list.childElementCount === 0;
  };
  app.works.shelf.changed.listen(fill);
  fill();
  return whole;
}

export function home(app: App, opener: Opener): HTMLElement {
  return el("div", { class: "home" }, waysIn(app, opener), shelf(app), nims(app));
}
