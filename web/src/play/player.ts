import {
  Stage,
  type Bytes,
  type Host,
  type Launch,
  type Order,
  type Request,
  type Settings,
  type Status,
} from "../engine";
import { OWN_DISK, type Disks } from "../store/disks";
import { readNote, writeNote } from "../store/notes";
import type { States } from "../store/states";
import { copy, download } from "../ui/files";
import { attempt, reasonOf, speak, warn } from "../ui/messages";
import { Signal } from "../ui/signal";
import { when } from "../ui/words";
import { listenToKeys } from "./keys";
import { Narrator } from "./narrator";
import { Pads } from "./pads";
import { Screen } from "./screen";
import { Sound } from "./sound";

/** How often the page looks at the machine's text, and at what its hotkeys have changed. */
const GLANCE_FRAMES = 10;

export interface Hardware {
  ntsc: boolean;
  sid8580: boolean;
}

/** The running machine: the engine's stage, its clock, and all that it asks of the page. */
export class Player {
  readonly screen = new Screen();
  readonly narrator = new Narrator();
  readonly pads = new Pads();
  readonly stage: Stage;
  hardware: Hardware;
  /** The names of the programs that the menu in the picture offers. */
  recent: () => string[] = () => [];

  /** The status or the settings. */
  readonly changed = new Signal<[Status, Settings]>();
  readonly requested = new Signal<[Request]>();
  readonly stopped = new Signal<[message: string, line: number]>();
  readonly typed = new Signal<[prg: Bytes]>();

  private readonly sound = new Sound();
  private timer?: number;
  private frames = 0;
  private lastSeen = "";
  private isShown = true;

  constructor(
    readonly disks: Disks,
    readonly states: States,
  ) {
    const hardware = readNote("localStorage", "hardware") as Partial<Hardware> | undefined;
    this.hardware = { ntsc: hardware?.ntsc === true, sid8580: hardware?.sid8580 === true };
    this.stage = new Stage(this.host(), readNote("localStorage", "settings"));
    this.screen.attach(this.stage);
    listenToKeys(this.screen.element, this.stage);
    disks.shelf.replaced.listen((name) => {
      if (disks.image(name)) this.stage.refreshDisk(name);
    });
    document.addEventListener("visibilitychange", () => this.setShown(this.isShown));
    this.setShown(true);
  }

  /** `key` says whose saved states it has. If it fails, the old run goes on. */
  start(launch: Launch, key: string): void {
    this.stage.start({ ...launch, disk: launch.disk ?? OWN_DISK });
    void this.states.turnTo(key);
    this.glance();
  }

  obey(order: Order): void {
    this.stage.obey(order);
    this.glance();
  }

  setHardware(hardware: Hardware): void {
    this.hardware = hardware;
    writeNote("localStorage", "hardware", hardware);
  }

  /** The machine runs only while it can be seen. */
  setShown(isShown: boolean): void {
    this.isShown = isShown;
    clearTimeout(this.timer);
    if (isShown && !document.hidden) this.timer = window.setTimeout(this.turn);
  }

  private readonly turn = () => {
    try {
      this.pads.tell(this.stage);
      this.timer = window.setTimeout(this.turn, this.stage.turn());
      if (this.frames++ % GLANCE_FRAMES === 0) this.glance();
    } catch (error) {
      warn(`The emulator has stopped (${reasonOf(error)}). Reload the page; your work is kept.`);
    }
  };

  private glance(): void {
    this.narrator.follow(this.stage.screenText());
    const seen = [this.stage.status(), this.stage.settings()] as const;
    if (JSON.stringify(seen) === this.lastSeen) return;
    this.lastSeen = JSON.stringify(seen);
    this.changed.send(...seen);
  }

  private host(): Host {
    const { disks, states, sound } = this;
    // The stage is busy while it calls, and whoever listens may need it.
    const later =
      <Values extends unknown[]>(action: (...values: Values) => unknown) =>
      (...values: Values) =>
        attempt(() => Promise.resolve().then(() => action(...values)));
    return {
      draw: this.screen.draw.bind(this.screen),
      sampleRate: () => sound.sampleRate(),
      play: (samples) => sound.play(samples),
      setup: () => ({ ...this.hardware, seconds: secondsToday() }),

      disks: () => disks.names(),
      ownDisk: () => OWN_DISK,
      disk: (name) => disks.image(name),
      keepDisk: disks.keep.bind(disks),
      createDisk: () => disks.create(),

      states: () => states.all().map(({ id, saved }) => ({ id, name: when(saved) })),
      state: (id) => states.get(id)?.snapshot,
      diskOfState: (id) => states.get(id)?.disk,
      keepState: states.add.bind(states),
      deleteState: states.delete.bind(states),

      recent: () => this.recent(),
      open: later(this.requested.send.bind(this.requested)),
      copy: later((text: string) => copy(text, "The text")),
      saveScreenshot: (png) => download("breadbin.png", png),
      keepSettings: (settings) => {
        writeNote("localStorage", "settings", { ...settings, "full-screen": false });
      },

      notice: speak,
      basicError: later(this.stopped.send.bind(this.stopped)),
      typed: later(this.typed.send.bind(this.typed)),
    };
  }
}

function secondsToday(): number {
  const now = new Date();
  return (now.getTime() - new Date(now).setHours(0, 0, 0, 0)) / 1000;
}
