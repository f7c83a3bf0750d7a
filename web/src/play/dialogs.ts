// States, disks and settings.

import { kindOf, programsOn, type Settings } from "../engine";
import { OWN_DISK } from "../store/disks";
import { button, choice } from "../ui/button";
import { confirm, dialog } from "../ui/dialog";
import { el, refill, select } from "../ui/dom";
import { download, pickFiles } from "../ui/files";
import { count, when } from "../ui/words";
import type { Player } from "./player";

export async function showStates(player: Player): Promise<void> {
  const { states } = player;
  const list = el("ul", { class: "list" });
  const fill = () => {
    const rows = states.all().map(({ id, saved, snapshot }) => {
      const load = () => {
        player.obey({ do: "loadState", to: id });
        box.close();
        player.screen.focus();
      };
      const remove = async () => {
        await confirm("Delete this state?", `It was saved on ${when(saved)}.`, "Delete it");
        states.delete(id);
        fill();
      };
      return el(
        "li",
        {},
        choice(when(saved), "Go on from here", load),
        button("Download", () => download("breadbin.state", snapshot), {
          icon: "download",
          isBare: true,
        }),
        button("Delete", remove, { icon: "remove", isBare: true }),
      );
    });
    refill(
      list,
      ...rows,
      rows.length === 0 && el("li", { class: "quiet" }, "This program has none yet."),
    );
  };
  const save = () => {
    player.obey({ do: "saveState" });
    fill();
  };
  await states.refresh();
  fill();
  const box = dialog(
    "Saved states",
    el("div", { class: "row" }, button("Save a state", save, { icon: "state", class: "primary" })),
    list,
  );
}

export interface DiskActions {
  run(disk: string): Promise<void>;
  /** Gives their names. */
  add(files: File[]): Promise<string[]>;
}

export function showDisks(player: Player, actions: DiskActions): void {
  const { disks } = player;
  const list = el("ul", { class: "list" });
  const insert = (name: string | undefined) => {
    if (name !== undefined) player.obey({ do: "insert", to: name });
    fill();
  };
  const row = (name: string) => {
    const image = () => disks.image(name) ?? new Uint8Array();
    const isIn = player.stage.status().disk === name;
    const kind = kindOf(name, image());
    const programs = kind === "image" ? programsOn(name, image()).length : undefined;
    const run = () => {
      box.close();
      return actions.run(name);
    };
    const remove = async () => {
      await confirm(`Delete ${name}?`, "All that has been saved on it goes too.", "Delete it");
      await disks.shelf.delete(name);
      fill();
    };
    const contents = programs === undefined ? `A ${kind}` : count(programs, "program");
    const main =
      kind === "cartridge"
        ? choice(name, `${contents} · plug it in`, run)
        : choice(name, `${contents} · ${isIn ? "in drive 8" : "insert it"}`, () => insert(name));
    main.ariaPressed = String(isIn);
    return el(
      "li",
      {},
      main,
      button(`Run a program from ${name}`, run, {
        icon: "play",
        isBare: true,
        disabled: programs === 0,
      }),
      button(`Download ${name}`, () => download(name, image()), { icon: "download", isBare: true }),
      button(`Delete ${name}`, remove, {
        icon: "remove",
        isBare: true,
        disabled: isIn || name === OWN_DISK,
      }),
    );
  };
  const fill = () => refill(list, ...disks.names().map(row));
  const add = async () => insert((await actions.add(await pickFiles()))[0]);
  fill();
  const box = dialog(
    "Disks",
    el(
      "p",
      { class: "quiet" },
      `What a program saves stays on its disk, in this browser. Tape commands use ${OWN_DISK}.`,
    ),
    list,
    el(
      "div",
      { class: "row" },
      button("Insert a disk or a tape", add, { icon: "open" }),
      button("Insert an empty disk", () => insert(disks.create()), { icon: "plus" }),
    ),
  );
}

export function showSettings(player: Player): void {
  const field = (label: string, control: HTMLElement) =>
    el("label", { class: "field" }, el("span", {}, label), control);
  const checkbox = (label: string, isOn: boolean, change: (isOn: boolean) => void) => {
    const input = el("input", { type: "checkbox", checked: isOn });
    input.addEventListener("change", () => change(input.checked));
    return field(label, input);
  };
  const setting = (label: string, name: keyof Settings) =>
    checkbox(label, player.stage.settings()[name] === true, () =>
      player.obey({ do: "change", to: name }),
    );
  const among = (label: string, name: "layout" | "joystick", names: Record<string, string>) => {
    const options = Object.entries(names).map(([id, name]) => ({ id, name }));
    const change = (wanted: string) => {
      while (player.stage.settings()[name] !== wanted) player.obey({ do: "change", to: name });
    };
    return field(label, select(options, player.stage.settings()[name], change));
  };
  const hardware = (label: string, name: "ntsc" | "sid8580") =>
    checkbox(label, player.hardware[name], (isOn) =>
      player.setHardware({ ...player.hardware, [name]: isOn }),
    );
  const menu = () => {
    box.close();
    player.obey({ do: "menu" });
    player.screen.focus();
  };
  const box = dialog(
    "Settings",
    among("Keyboard", "layout", {
      typing: "Keys give what they say",
      positional: "Keys by their place",
    }),
    among("Joystick on the arrows and Ctrl", "joystick", {
      off: "Unplugged",
      "port-2": "Port 2",
      "port-1": "Port 1",
    }),
    setting("Look like a television", "crt"),
    setting("Square pixels", "square-pixels"),
    setting("Show the Proofreader code of each line typed", "proofreader"),
    el("h3", {}, "From the next start"),
    hardware("NTSC, as in America", "ntsc"),
    hardware("The later sound chip, the 8580", "sid8580"),
    el("div", { class: "row" }, button("Rewinding, joystick keys and more", menu)),
  );
}
