import { load } from "../engine";
import type { Database } from "../store/database";
import { Disks } from "../store/disks";
import { States } from "../store/states";
import { byId, el, replace } from "../ui/dom";
import { reasonOf } from "../ui/messages";
import { Player } from "./player";

/** Gives a machine at its prompt. If there can be none, the page says why. */
export async function switchOn(opening: Promise<Database>): Promise<Player> {
  try {
    const [database] = await Promise.all([opening, load()]);
    const disks = new Disks(database);
    await disks.shelf.load();
    return new Player(disks, new States(database));
  } catch (error) {
    const text = `breadbin could not start (${reasonOf(error)}). It needs a browser from 2023 or later, with WebAssembly.`;
    replace(byId("main"), el("p", { class: "banner", role: "alert" }, text));
    throw error;
  }
}
