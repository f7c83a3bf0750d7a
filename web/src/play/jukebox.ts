import builtIns from "virtual:built-ins";
import { kindOf, programsOn, type Bytes, type Launch } from "../engine";
import { fromBase64, isLink, launchOf, toBase64 } from "../share/link";
import { fingerprint } from "../store/disks";
import { readNote, writeNote } from "../store/notes";
import { newWork, type Work, type Works } from "../store/works";
import { choose } from "../ui/dialog";
import { Signal } from "../ui/signal";
import { stem } from "../ui/words";
import type { Player } from "./player";

const TYPED = "Typed at the prompt";
const EDITED = ", changed at the prompt";
/** In bytes, with its link and its number. */
const LONGEST_LINE = 96;

export interface Run {
  launch: Launch;
  /** Whose saved states it has. */
  key: string;
  work?: Work;
  /** Of the link that it came in. */
  fragment?: string;
  /** Whether its file is kept among the disks. */
  isMedium?: boolean;
}

/** A run as it was when its tab was reloaded. Bytes are in base 64. */
interface Interrupted extends Omit<Run, "work"> {
  work?: string;
  file?: string;
  snapshot: string;
  disk: string;
}

/** Starts programs, and knows where the one that is running has come from. */
export class Jukebox {
  readonly started = new Signal();
  /** A line that was typed at the prompt has made it another program. */
  readonly edited = new Signal();
  run: Run = { launch: {}, key: "prompt" };
  /** Where the lines that are typed at the prompt in this run are kept. */
  private typed?: Work;

  constructor(
    private readonly player: Player,
    private readonly works: Works,
  ) {
    player.typed.listen((prg) => this.keepTyped(prg));
    works.shelf.replaced.listen((id) => {
      if (this.run.work?.id === id) this.run.work = works.shelf.get(id);
      if (this.typed?.id === id) this.typed = undefined;
    });
  }

  play(run: Run): void {
    this.player.start(run.launch, run.key);
    [this.run, this.typed] = [run, undefined];
    if (isLink(location.hash) && !run.fragment)
      history.replaceState(null, "", location.pathname + location.search);
    this.started.send();
  }

  prompt(machine = this.player.stage.status().machine): void {
    this.play({ launch: { machine }, key: "prompt" });
  }

  playBuiltIn(id: string): void {
    const program = builtIns.find((other) => other.id === id);
    if (!program) return;
    const { title, name, machine, base64 } = program;
    const file = { name, bytes: fromBase64(base64) };
    this.play({ launch: { title, file, machine, isTypedIn: name.endsWith(".prg") }, key: id });
  }

  async playDisk(name: string): Promise<void> {
    const bytes = this.player.disks.image(name) ?? new Uint8Array();
    if (kindOf(name, bytes) !== "image") {
      this.playMedium(name);
      return;
    }
    const offers = programsOn(name, bytes);
    if (offers.length === 0) {
      this.player.obey({ do: "insert", to: name });
      throw new Error(`${name} is in the drive, but has no program.`);
    }
    const program =
      offers.length > 1 ? await choose(`Run which program of ${name}?`, offers) : offers[0]?.id;
    const launch = { title: stem(name), file: { name, bytes }, program, disk: name };
    this.play({ launch, key: `disk ${name} ${program ?? ""}` });
  }

  /** A tape or a cartridge, which is kept among the disks with whatever it has saved. */
  playMedium(name: string, disk?: string): void {
    const bytes = this.player.disks.image(name) ?? new Uint8Array();
    const launch = { title: stem(name), file: { name, bytes }, disk };
    this.play({ launch, key: `medium ${name}`, isMedium: true });
  }

  async playLink(fragment: string): Promise<void> {
    const launch = await launchOf(fragment, this.player.disks);
    this.play({ launch, key: `link ${fingerprint(launch.file.bytes)}`, fragment });
  }

  /** Notes the run for `resume`, in this tab only. */
  interrupt(): void {
    const { launch, work, isMedium } = this.run;
    writeNote("sessionStorage", "run", {
      ...this.run,
      launch: { ...launch, file: launch.file && { ...launch.file, bytes: new Uint8Array() } },
      work: work?.id,
      file: launch.file && !isMedium ? toBase64(launch.file.bytes) : undefined,
      snapshot: toBase64(this.player.stage.snapshot()),
      disk: this.player.stage.status().disk,
    } satisfies Interrupted);
  }

  /** Says whether it has gone on from before a reload. A new link comes first. */
  resume(): boolean {
    const note = readNote("sessionStorage", "run") as Interrupted | undefined;
    if (!note || (isLink(location.hash) && location.hash !== note.fragment)) return false;
    try {
      const { file } = note.launch;
      const kept = file && note.isMedium ? this.player.disks.image(file.name) : undefined;
      if (file) file.bytes = kept ?? fromBase64(note.file ?? "");
      this.play({ ...note, work: this.works.shelf.get(note.work ?? "") });
      this.player.stage.resume(fromBase64(note.snapshot), note.disk);
      return true;
    } catch {
      // Its disk has been deleted since.
      return false;
    }
  }

  private keepTyped(bytes: Bytes): void {
    // After NEW or LOAD, the last program is not to be overwritten by the next.
    const before = this.typed?.launch?.file?.bytes ?? bytes;
    const isAnother = Math.abs(before.length - bytes.length) > LONGEST_LINE;
    if (!this.typed || isAnother) {
      const source = this.run.launch.title?.replace(EDITED, "");
      this.typed = newWork(
        "program",
        source && !isAnother && source !== TYPED ? source + EDITED : TYPED,
      );
    }
    const { title } = this.typed;
    const { machine } = this.player.stage.status();
    const launch = { title, file: { name: "typed.prg", bytes }, isTypedIn: true, machine };
    this.works.save(Object.assign(this.typed, { launch }));
    this.run = { ...this.run, launch, work: this.typed };
    this.edited.send();
  }
}
