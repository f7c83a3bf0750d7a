import { isWebPicture, type Contents, type Launch, type Read } from "../engine";
import { carryOver, compile, textOf } from "../engine/text";
import { keepOffline } from "../offline/register";
import { chosenOf, titleOf, type Program, type Sheet, type Work, type Works } from "../store/works";
import { blobOf } from "../ui/files";
import { Cancelled, reasonOf, warn } from "../ui/messages";
import { freeName } from "../ui/words";
import type { Source } from "./calls";
import { Job } from "./job";
import { adopt, likest } from "./matching";
import { choosePages } from "./page-range";
import type { Arrival } from "./sorting";

function keyOf(work: Work, { file, page, quarters, regions }: Sheet): string {
  return JSON.stringify([work.files.find(({ name }) => name === file), page, quarters, regions]);
}

/** The chosen program, ready to run. */
export function launchOf(work: Work): Launch {
  const draft = chosenOf(work)?.draft;
  if (!draft) throw new Error("No program has been read yet.");
  const { bytes, machine } = compile(draft, work.machine);
  return { title: titleOf(work), file: { name: "listing.prg", bytes }, isTypedIn: true, machine };
}

/** Takes a work from its files to a draft of a program. Each step is saved as it is done. */
export class Workshop {
  constructor(private readonly works: Works) {}

  /** Adds their pages, and reads them. A file that cannot be opened is reported and left out. */
  addPictures(work: Work, files: Arrival[]): Promise<void> {
    return this.job(work, async (job) => {
      const before = work.sheets.length;
      for (const file of files) {
        await this.addPicture(job, work, file).catch((error: unknown) => {
          if (error instanceof Cancelled || files.length === 1) throw error;
          warn(reasonOf(error));
        });
      }
      if (work.sheets.length === before) throw new Cancelled();
      void keepOffline("reader");
      await this.advance(job, work);
    });
  }

  /** Several are the parts of one text. */
  async addTexts(work: Work, files: Arrival[]): Promise<void> {
    const [first] = files;
    const joined = () => files.map(({ name, bytes }) => textOf(name, bytes)).join("\n");
    const blob = blobOf(first && files.length === 1 ? first.bytes : joined());
    work.files = [{ id: this.works.addFile(blob), name: first?.name ?? "" }];
    await this.read(work);
  }

  /** Does whatever is still to do for the chosen program. */
  async read(work: Work): Promise<void> {
    const program = chosenOf(work);
    if (!work.isSurveyed || (program && !program.draft))
      await this.job(work, (job) => this.advance(job, work));
  }

  private job(work: Work, task: (job: Job) => Promise<void>): Promise<void> {
    return Job.run(`Reading ${work.title}`, work.id, task);
  }

  private async addPicture(job: Job, work: Work, arrival: Arrival): Promise<void> {
    const name = freeName(arrival.name, (name) => work.files.some((other) => other.name === name));
    // A copy, since a file on a memory card may be gone by the next visit.
    const blob = await new Response(arrival.file).blob();
    const id = this.works.addFile(blob);
    const pages = await choosePages(name, await job.call("countPages", { id, name, blob }));
    const view = isWebPicture(arrival.bytes) ? id : undefined;
    work.files.push({ id, name });
    work.sheets.push(
      ...pages.map((page) => ({ file: name, page, quarters: 0, regions: [], view })),
    );
    work.isSurveyed = false;
    this.works.save(work);
  }

  private async advance(job: Job, work: Work): Promise<void> {
    if (!work.isSurveyed) {
      const contents = await this.survey(job, work);
      // Pages can be turned and marked, but a text without a listing is of no use.
      if (work.kind === "text" && contents.programs.length === 0)
        throw new Error(contents.troubles.join("\n"));
      adopt(work, contents);
      this.works.save(work);
    }
    const program = chosenOf(work);
    if (!program || program.draft) return;
    const { draft, places } = await this.readProgram(job, work, program);
    program.draft = program.earlier ? carryOver(draft, program.earlier) : draft;
    [program.places, program.earlier] = [places, undefined];
    this.works.save(work);
  }

  private async survey(job: Job, work: Work): Promise<Contents> {
    if (work.kind === "pictures") return this.gather(job, work, work.sheets);
    job.show("Looking for programs…");
    return job.call("surveyText", await this.source(work));
  }

  private async gather(job: Job, work: Work, sheets: Sheet[]): Promise<Contents> {
    const count = sheets.length;
    for (const [index, sheet] of sheets.entries()) {
      if (count === 1) job.show("Reading the page…");
      else job.show(`Reading page ${index + 1} of ${count}…`, index / count);
      const source = await this.source(work, sheet.file);
      const view = await job.readSheet(keyOf(work, sheet), source, sheet, !sheet.view);
      if (!view) continue;
      sheet.view = this.works.addFile(view);
      this.works.save(work);
    }
    return job.gather(sheets.map((sheet) => keyOf(work, sheet)));
  }

  private async readProgram(job: Job, work: Work, program: Program): Promise<Read> {
    let index: number | undefined = work.programs.indexOf(program);
    if (work.kind === "text") {
      job.show("Checking and mending its lines…");
      return job.call("readText", await this.source(work), index, work.guess ?? false);
    }
    if (!job.hasGathered(work.sheets.map((sheet) => keyOf(work, sheet)))) {
      // After a reload, one program of an issue should not cost all its pages.
      const own = work.sheets.filter((sheet) =>
        program.pages.some(([file, page]) => file === sheet.file && page === sheet.page),
      );
      index = likest(
        program,
        (await this.gather(job, work, own.length > 0 ? own : work.sheets)).programs,
      );
      if (index === undefined) throw new Error("The pages no longer have this program.");
    }
    job.show("Checking its lines…");
    return job.call("readGathered", index, work.title);
  }

  private async source(work: Work, name = work.files[0]?.name ?? ""): Promise<Source> {
    const id = work.files.find((file) => file.name === name)?.id ?? "";
    return { id, name, blob: await this.works.file(id) };
  }
}
