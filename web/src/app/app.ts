import type { Desk } from "../desk/desk";
import { kindOf, programsOn, type Bytes, type Draft, type Launch } from "../engine";
import { Jukebox } from "../play/jukebox";
import type { Player } from "../play/player";
import { readNote, writeNote } from "../store/notes";
import { chosenOf, keyOf, titleOf, workOfDraft, type Work, type Works } from "../store/works";
import { copy } from "../ui/files";
import { attempt, reasonOf, warn } from "../ui/messages";
import { Signal } from "../ui/signal";
import type * as Parts from "./studio";

type Studio = typeof Parts & Awaited<ReturnType<typeof Parts.furnish>>;

/** What the site does: going between the machine and the desk, and taking a work along. */
export class App {
  /** The view, the desk, or what the last reading left to do. */
  readonly changed = new Signal();
  readonly jukebox: Jukebox;
  view: "play" | "desk" = "play";
  desk?: Desk;
  /** How many lines of the running program were in doubt when it started. */
  doubts = 0;
  private loading?: Promise<Studio>;
  /** Whether the desk has been used since the running program started. */
  private isDeskLater = false;

  constructor(
    readonly player: Player,
    readonly works: Works,
  ) {
    this.jukebox = new Jukebox(player, works);
    this.jukebox.started.listen(() => {
      [this.doubts, this.isDeskLater] = [0, false];
      this.showPlayer();
    });
    player.stopped.listen((message, line) => {
      const { work } = this.jukebox.run;
      if (chosenOf(work)?.draft)
        attempt(async () => (await this.showDesk(work)).showError(message, line));
    });
  }

  /** Goes back to where this tab was before a reload. Says whether it was anywhere. */
  async resume(): Promise<boolean> {
    const note = readNote("sessionStorage", "desk");
    if (!this.jukebox.resume()) return false;
    const work = typeof note === "string" ? this.works.shelf.get(note) : undefined;
    if (work) await this.showDesk(work);
    return true;
  }

  interrupt(): void {
    this.jukebox.interrupt();
    writeNote("sessionStorage", "desk", this.view === "desk" && this.desk?.work?.id);
  }

  async studio(): Promise<Studio> {
    const load = async () => {
      const parts = await import("./studio");
      const studio = { ...parts, ...(await parts.furnish(this.works)) };
      studio.desk.run.listen((work) => attempt(() => this.runWork(work)));
      this.desk = studio.desk;
      return studio;
    };
    return (this.loading ??= load()).catch((error: unknown) => {
      this.loading = undefined;
      throw new Error(
        `The desk could not be loaded (${reasonOf(error)}). Reload the page when you are online.`,
      );
    });
  }

  showPlayer(): void {
    this.turnTo("play");
  }

  /** Without a work, it shows the last one, or else the running program's listing. */
  async showDesk(work?: Work): Promise<Desk> {
    const { desk } = await this.studio();
    const shown = work ?? (this.isDeskLater ? desk.work : undefined) ?? (await this.runningWork());
    this.isDeskLater = true;
    this.turnTo("desk");
    desk.show(shown);
    desk.focus();
    return desk;
  }

  async showEmptyDesk(): Promise<void> {
    const draft = (await this.studio()).emptyDraft("New program");
    await this.showDesk(workOfDraft(draft, this.player.stage.status().machine));
  }

  /** Plays it if it can be played, and else shows what is missing. */
  async openWork(work: Work, disk?: string): Promise<void> {
    const draft = chosenOf(work)?.draft;
    if (work.launch) return this.runWork(work);
    try {
      const { Proofreading } = await this.studio();
      // Most pages have a doubt or two and still run, but a text that fails its checksums is wrong.
      const isDamaged = () =>
        draft && new Proofreading(draft, work.machine).doubts.some((line) => line.isDamaged);
      if (draft && (work.kind !== "text" || !isDamaged())) {
        await this.runWork(work, disk);
        return;
      }
    } catch (error) {
      warn(reasonOf(error));
    }
    await this.showDesk(work);
  }

  async deleteWork(work: Work): Promise<void> {
    if (this.jukebox.run.work === work) this.jukebox.prompt();
    if (this.desk?.work === work) this.isDeskLater = false;
    await Promise.all([this.works.delete(work), this.player.states.deleteAll(`${work.id} `)]);
  }

  /** Gives its name. */
  addDisk(name: string, image: Bytes): string {
    // It throws if the image cannot be read.
    programsOn(name, image);
    return this.player.disks.add(name, image);
  }

  /** Starts the program again on another machine, or on the one that it seems meant for. */
  async switchMachine(machine: string | undefined): Promise<void> {
    const { run } = this.jukebox;
    const work = this.view === "desk" ? this.desk?.work : run.work;
    if (work && !work.launch) {
      if (this.view === "play") await this.runWork(work, run.launch.disk, { machine });
      this.works.save(Object.assign(work, { machine }));
      if (this.view === "desk") this.desk?.show(work);
    } else if (
      run.launch.file &&
      kindOf(run.launch.file.name, run.launch.file.bytes) !== "snapshot"
    ) {
      this.jukebox.play({ ...run, launch: { ...run.launch, machine } });
    } else {
      this.jukebox.prompt(machine);
    }
  }

  async share(): Promise<void> {
    const { showShare, launchOf, draftOfProgram } = await this.studio();
    const { stage } = this.player;
    const work = this.view === "desk" ? this.desk?.work : this.jukebox.run.work;
    const printed = this.view === "play" ? stage.printed() : undefined;
    const draft = chosenOf(work)?.draft;
    if (work && draft) {
      let launch: Launch | undefined;
      try {
        launch = launchOf(work);
      } catch {
        // Its text can still be downloaded.
      }
      return showShare({ title: titleOf(work), launch, draft, printed });
    }
    const { machine } = stage.status();
    const bytes = stage.basicProgram();
    const loaded = bytes && { file: { name: "program.prg", bytes }, isTypedIn: true };
    const launch: Launch = {
      ...(this.jukebox.run.launch.file ? this.jukebox.run.launch : loaded),
      machine,
    };
    if (!launch.file || this.view === "desk") throw new Error("There is no program to share yet.");
    const title = launch.title ?? "Program";
    const listing = launch.isTypedIn
      ? draftOfProgram(title, launch.file.bytes, machine)
      : undefined;
    return showShare({ title, launch, draft: listing, printed });
  }

  async copyListing(): Promise<void> {
    await copy((await this.draftInMemory()).text, "The listing");
  }

  private async runWork(work: Work, disk?: string, change: Partial<Work> = {}): Promise<void> {
    const [program, key] = [chosenOf(work), keyOf(work)];
    if (work.launch) {
      const hasDisk = this.player.disks.image(work.launch.disk ?? "");
      this.jukebox.play({
        launch: { ...work.launch, disk: hasDisk && work.launch.disk },
        key,
        work,
      });
      return;
    }
    const { launchOf, Proofreading } = await this.studio();
    const kept = this.jukebox.run.work === work ? this.player.stage.status().disk : undefined;
    this.jukebox.play({
      launch: { ...launchOf({ ...work, ...change }), disk: disk ?? kept },
      key,
      work,
    });
    this.doubts = program?.draft ? new Proofreading(program.draft, work.machine).doubts.length : 0;
    this.changed.send();
  }

  /** One that is made of what is in memory is saved only once it is changed. */
  private async runningWork(): Promise<Work> {
    const { work } = this.jukebox.run;
    if (work && !work.launch) return work;
    return workOfDraft(await this.draftInMemory(), this.player.stage.status().machine);
  }

  private async draftInMemory(): Promise<Draft> {
    const { draftOfProgram, emptyDraft } = await this.studio();
    const { stage } = this.player;
    const [prg, title] = [stage.basicProgram(), this.jukebox.run.launch.title ?? "New program"];
    return prg ? draftOfProgram(title, prg, stage.status().machine) : emptyDraft(title);
  }

  private turnTo(view: App["view"]): void {
    this.view = view;
    this.player.setShown(view === "play");
    this.changed.send();
  }
}
