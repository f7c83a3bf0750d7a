import type { Draft, Framing, Heading, Launch, Place } from "../engine";
import { newId, type Database, type Stored } from "./database";
import { Shelf } from "./shelf";

/** What has been opened or typed, with all that has been done to it. */
export interface Work extends Stored {
  title: string;
  changed: number;
  /** A `program` runs as it is, by its `launch`. A `draft` was begun at the desk. */
  kind: "pictures" | "text" | "program" | "draft";
  launch?: Launch;
  /** No two have the same name. */
  files: { id: string; name: string }[];
  /** The pages of pictures, in order. */
  sheets: Sheet[];
  /** Whether `programs` are those of the pages as they are now. */
  isSurveyed: boolean;
  programs: Program[];
  troubles: string[];
  chosen?: number;
  /** The one that the user has named. */
  machine?: string;
  /** Whether text without checksums is repaired. */
  guess?: boolean;
}

export interface Sheet extends Framing {
  /** The id of a file that a browser can show. */
  view?: string;
  /** Whether the user has turned it. If not, it is shown as it was read. */
  isTurned?: boolean;
}

export interface Program extends Heading {
  draft?: Draft;
  places?: Place[][];
  /** What was made of it before the pages changed, until it has been read again. */
  earlier?: Draft;
  /** Whether the pages no longer have it, so that only its corrections keep it. */
  isGone?: boolean;
}

interface StoredFile extends Stored {
  blob: Blob;
}

export function newWork(kind: Work["kind"], title: string): Work {
  return {
    id: newId(),
    title,
    changed: Date.now(),
    kind,
    files: [],
    sheets: [],
    isSurveyed: false,
    programs: [],
    troubles: [],
  };
}

export function chosenOf(work: Work | undefined): Program | undefined {
  return work?.chosen === undefined ? undefined : work.programs[work.chosen];
}

/** One that has no pages or file behind it. */
export function workOfDraft(draft: Draft, machine: string): Work {
  const program = { name: draft.name, extent: "", marks: [], pages: [], draft };
  return {
    ...newWork("draft", draft.name),
    isSurveyed: true,
    programs: [program],
    chosen: 0,
    machine,
  };
}

/** Of the chosen program, where that has a name of its own. */
export function titleOf(work: Work): string {
  const program = chosenOf(work);
  return work.programs.length > 1 && program?.isTitled ? program.name : work.title;
}

/** Under which the states of the chosen program are saved. */
export function keyOf(work: Work): string {
  return `${work.id} ${chosenOf(work)?.name ?? ""}`;
}

function filesOf(work: Work): string[] {
  return [...work.files.map(({ id }) => id), ...work.sheets.flatMap(({ view }) => view ?? [])];
}

export class Works {
  readonly shelf: Shelf<Work>;
  private readonly blobs = new Map<string, Blob>();
  /** Files wait here until a work that is saved has them. */
  private readonly unsaved = new Set<string>();

  constructor(private readonly database: Database) {
    this.shelf = new Shelf<Work>(database, "works", (work) => {
      work.id = newId();
      return (work.title += " (copy)");
    });
  }

  /** The latest first. */
  all(): Work[] {
    return this.shelf.all().sort((a, b) => b.changed - a.changed);
  }

  save(work: Work): void {
    for (const id of filesOf(work).filter((id) => this.unsaved.delete(id))) {
      const file = { id, blob: this.blobs.get(id) };
      void this.database.put("files", file).then((outcome) => {
        if (outcome === "failed") this.unsaved.add(id);
      });
    }
    work.changed = Date.now();
    this.shelf.save(work);
  }

  async delete(work: Work): Promise<void> {
    await this.shelf.delete(work.id);
    await this.dropUnused(filesOf(work));
  }

  /** Gives its id. */
  addFile(blob: Blob): string {
    const id = newId();
    this.blobs.set(id, blob);
    this.unsaved.add(id);
    return id;
  }

  async file(id: string): Promise<Blob> {
    const blob = this.blobs.get(id) ?? (await this.database.get<StoredFile>("files", id))?.blob;
    if (!blob) throw new Error("The browser has not kept one of the files; open it again.");
    return blob;
  }

  /** A copy of a work shares its files. */
  async dropUnused(ids: string[]): Promise<void> {
    const stored = await this.database.all<Work>("works");
    const others = stored.filter((work) => !this.shelf.get(work.id));
    const used = new Set([...others, ...this.all()].flatMap(filesOf));
    for (const id of ids.filter((id) => !used.has(id))) {
      this.blobs.delete(id);
      this.unsaved.delete(id);
      await this.database.delete("files", id);
    }
  }
}
