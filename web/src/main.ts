import { App } from "./app/app";
import { listenForFiles } from "./app/intake";
import { Opener } from "./app/opener";
import { serveTheMenu } from "./app/requests";
import { buildShell } from "./app/shell";
import { workOffline } from "./offline/register";
import { switchOn } from "./play/power";
import { isLink } from "./share/link";
import { Database } from "./store/database";
import { Works } from "./store/works";
import { attempt } from "./ui/messages";

async function main(): Promise<void> {
  const database = Database.open();
  const player = await switchOn(database);
  const works = new Works(await database);
  await works.shelf.load();

  const app = new App(player, works);
  const opener = new Opener(app);
  buildShell(app, opener);
  listenForFiles(opener);
  serveTheMenu(app, opener);
  workOffline();

  const followLink = async () => {
    if (isLink(location.hash)) await app.jukebox.playLink(location.hash);
  };
  addEventListener("hashchange", () => attempt(followLink));
  // A phone may discard a hidden tab without another word.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) app.interrupt();
  });
  addEventListener("pagehide", () => app.interrupt());
  if (!(await app.resume())) await followLink();
}

attempt(main);
