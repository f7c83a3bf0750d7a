// The page round the machine and the desk.

import { machines } from "../engine";
import { showDisks, showSettings, showStates } from "../play/dialogs";
import { PlayerView } from "../play/view";
import { button } from "../ui/button";
import { byId, el, refill, replace, select } from "../ui/dom";
import { attempt } from "../ui/messages";
import { count } from "../ui/words";
import type { App } from "./app";
import { showHelp } from "./help";
import { home } from "./home";
import type { Opener } from "./opener";

function header(app: App): void {
  const tabs = {
    play: button("Play", () => app.showPlayer()),
    desk: button("Desk", () => app.showDesk()),
  };
  const paint = () => {
    for (const [view, tab] of Object.entries(tabs))
      tab.ariaCurrent = view === app.view ? "page" : null;
    const named = app.view === "desk" ? app.desk?.work?.machine : undefined;
    machine.value = named ?? app.player.stage.status().machine;
  };
  const machine = select(machines(), "", (id) =>
    attempt(() => app.switchMachine(id).finally(paint)),
  );
  machine.ariaLabel = "Machine";
  app.changed.listen(paint);
  app.player.changed.listen(paint);
  paint();
  byId("header").append(
    el("nav", { "aria-label": "Views" }, tabs.play, tabs.desk),
    machine,
    button("Share", () => app.share(), { icon: "share", class: "share", name: "Share" }),
    button("Help", showHelp, { icon: "help", isBare: true }),
  );
}

/** Names what is running, and says if it should be proofread. */
function marquee(app: App): HTMLElement {
  const bar = el("div", { class: "bar marquee" });
  const paint = () => {
    const { title } = app.jukebox.run.launch;
    document.title = title ? `${title} – breadbin` : "breadbin";
    refill(
      bar,
      el("h2", { class: !title && "quiet" }, title ?? "The machine is on. Type to it."),
      app.doubts > 0 &&
        button(`Proofread ${count(app.doubts, "doubtful line")}`, () => app.showDesk(), {
          icon: "edit",
          class: "warning",
        }),
      title && button("Put it away", () => app.jukebox.prompt(), { icon: "close", isBare: true }),
    );
  };
  app.changed.listen(paint);
  app.jukebox.edited.listen(paint);
  paint();
  return bar;
}

export function buildShell(app: App, opener: Opener): void {
  const { player, jukebox } = app;
  const disks = {
    run: (name: string) => jukebox.playDisk(name),
    add: (files: File[]) => opener.addDisks(files),
  };
  const view = new PlayerView(player, [
    button("States", () => showStates(player), { icon: "state" }),
    button("Disks", () => showDisks(player, disks), { icon: "disk" }),
    button("Settings", () => showSettings(player), { icon: "settings" }),
  ]);
  const play = el(
    "div",
    { class: "play" },
    el("div", { class: "stage" }, marquee(app), view.element),
    home(app, opener),
  );
  const main = byId("main");
  replace(main, play);
  header(app);

  let shown = app.view;
  app.changed.listen(() => {
    if (app.view === shown) return;
    shown = document.body.dataset.view = app.view;
    play.hidden = shown !== "play";
    if (shown === "desk" && app.desk && !app.desk.element.isConnected)
      main.append(app.desk.element);
    if (app.desk) app.desk.element.hidden = !play.hidden;
    if (shown === "play") player.screen.focus();
  });
  jukebox.started.listen(() => {
    if (!jukebox.run.launch.file) return;
    scrollTo(0, 0);
    view.invite();
  });
  player.screen.focus();
}
