import type { Request } from "../engine";
import { pickFiles, readClipboard } from "../ui/files";
import { attempt } from "../ui/messages";
import type { App } from "./app";
import type { Opener } from "./opener";

/** Does what is chosen in the menu in the picture, where the player cannot. */
export function serveTheMenu(app: App, opener: Opener): void {
  const { jukebox, player, works } = app;
  let recent = works.all();
  player.recent = () => (recent = works.all()).map(({ title }) => title);

  const serve = async (request: Request) => {
    switch (request.kind) {
      case "prompt":
        jukebox.prompt();
        return;
      case "builtIn":
        jukebox.playBuiltIn(request.id);
        return;
      case "machine":
        return app.switchMachine(request.id);
      case "disk":
        return jukebox.playDisk(request.id);
      case "recent": {
        const work = recent[request.id];
        return work && app.openWork(work);
      }
      case "device":
        return opener.open(await pickFiles());
      case "clipboard":
        return opener.paste(await readClipboard());
      case "listing":
        return app.copyListing();
    }
  };
  player.requested.listen((request) => attempt(() => serve(request)));
}
