// The player alone, for a frame in someone's page. It stores nothing, and does not take the focus.

import { switchOn } from "./play/power";
import { PlayerView } from "./play/view";
import { isLink, launchOf } from "./share/link";
import { Database } from "./store/database";
import { byId, el, replace } from "./ui/dom";
import { icon } from "./ui/icons";
import { attempt, say } from "./ui/messages";

async function main(): Promise<void> {
  const player = await switchOn(Promise.resolve(Database.none()));
  const way = el(
    "a",
    { href: `./${location.hash}`, target: "_blank", rel: "noopener" },
    icon("share"),
    el("span", {}, "breadbin"),
  );
  way.title = "Open in breadbin";
  replace(byId("main"), new PlayerView(player, [way]).element);
  player.requested.listen(() => say("Open it in breadbin for that."));
  addEventListener("paste", ({ clipboardData }) =>
    player.stage.paste(clipboardData?.getData("text/plain") ?? ""),
  );
  addEventListener("hashchange", () => location.reload());
  if (isLink(location.hash)) player.start(await launchOf(location.hash, player.disks), "link");
}

attempt(main);
