import samplePage from "../../../programs/nim-page.jpg";
import { diskOfSnapshot, isListing } from "../engine";
import { sort, type Arrival } from "../reading/sorting";
import { fingerprint } from "../store/disks";
import { keyOf, newWork, type Work } from "../store/works";
import { Cancelled, clearWarnings, say } from "../ui/messages";
import { stem } from "../ui/words";
import type { App } from "./app";

const SAMPLE = { id: "sample", name: "Sample page.jpg" };

/** Takes whatever is dropped, chosen or pasted to where it belongs. */
export class Opener {
  constructor(private readonly app: App) {}

  async open(files: File[]): Promise<void> {
    clearWarnings();
    const all = await sort(files);
    const of = (...kinds: Arrival["kind"][]) => all.filter(({ kind }) => kinds.includes(kind));
    const [pictures, texts, errata] = [of("picture"), of("listing"), of("errata")];
    const keep = (...kinds: Arrival["kind"][]) =>
      of(...kinds).map(({ name, bytes }) => this.app.addDisk(name, bytes));
    const [disks, media] = [keep("image"), keep("cartridge", "tape")];
    const programs = of("prg", "assembly", "snapshot");
    const [program, disk] = [programs[0], disks[0]];
    const sources = pictures.length > 0 ? pictures : texts;

    const others = (sources.length > 0 ? [...texts, ...programs] : programs.slice(1)).filter(
      (other) => !sources.includes(other),
    );
    if (others.length > 0)
      say(`One thing at a time: ${others.map(({ name }) => name).join(", ")} was not opened.`);
    if (sources.length > 0) await this.read(sources, errata, disk);
    else if (program) this.run(program, disk);
    else if (media[0]) this.app.jukebox.playMedium(media[0], disk);
    else if (disk) await this.app.jukebox.playDisk(disk);
    else if (errata.length > 0) await this.correct(errata);
  }

  /** Gives their names. */
  async addDisks(files: File[]): Promise<string[]> {
    return (await sort(files)).map(({ name, kind, bytes }) => {
      if (kind !== "image" && kind !== "tape")
        throw new Error(`${name} is no image of a disk or a tape.`);
      return this.app.addDisk(name, bytes);
    });
  }

  /** A listing is opened, and any other text is typed. */
  async paste(pasted: File | string): Promise<void> {
    if (typeof pasted !== "string") await this.open([pasted]);
    else if (isListing(pasted)) await this.open([new File([pasted], "Pasted listing.txt")]);
    else if (this.app.view === "play") this.app.player.stage.paste(pasted);
  }

  async openSample(): Promise<void> {
    const known = this.app.works.shelf.get(SAMPLE.id);
    if (known) return this.app.openWork(known);
    const response = await fetch(samplePage).catch(() => undefined);
    if (!response?.ok) throw new Error("The sample page could not be fetched.");
    await this.read(
      await sort([new File([await response.blob()], SAMPLE.name)]),
      [],
      undefined,
      SAMPLE.id,
    );
  }

  private async read(
    sources: Arrival[],
    errata: Arrival[],
    disk?: string,
    id?: string,
  ): Promise<void> {
    const { app } = this;
    const { workshop, desk } = await app.studio();
    const isPictures = sources[0]?.kind === "picture";
    if (isPictures && app.view === "desk" && desk.work?.kind === "pictures")
      return desk.addPages(sources);

    const work = newWork(isPictures ? "pictures" : "text", stem(sources[0]?.name ?? ""));
    work.id = id ?? work.id;
    try {
      await (isPictures ? workshop.addPictures(work, sources) : workshop.addTexts(work, sources));
    } catch (error) {
      // What has been called off can be taken up again, but a bad file is not worth keeping.
      if (!(error instanceof Cancelled) && !work.isSurveyed) await app.works.delete(work);
      throw error;
    }
    await this.correct(errata, work);
    await app.openWork(work, disk);
  }

  private async correct(errata: Arrival[], work?: Work): Promise<void> {
    if (errata.length === 0) return;
    const desk = await this.app.showDesk(work);
    for (const { name, bytes } of errata) desk.applyErrata(name, bytes);
    say("The errata have been applied.");
  }

  private run({ name, kind, bytes }: Arrival, disk?: string): void {
    const { works, jukebox } = this.app;
    const itsOwn = kind === "snapshot" ? diskOfSnapshot(name, bytes) : undefined;
    const launch = {
      title: stem(name),
      file: { name, bytes },
      disk: disk ?? (itsOwn && this.app.addDisk(`${stem(name)}.d64`, itsOwn)),
    };
    const id = `file ${fingerprint(bytes)}`;
    const work = works.shelf.get(id) ?? { ...newWork("program", launch.title), id };
    jukebox.play({ launch, key: keyOf(work), work });
    works.save(Object.assign(work, { launch }));
  }
}
