import { say } from "../ui/messages";
import { Signal } from "../ui/signal";
import type { Database, Store, Stored } from "./database";

/**
 * The records of a store, in memory, and in step with other tabs. If two tabs change one at the
 * same moment, the later keeps its own as a copy.
 */
export class Shelf<T extends Stored> {
  readonly changed = new Signal();
  /** Another tab's record has taken the place of this one's, or is gone. */
  readonly replaced = new Signal<[id: string]>();

  private readonly records = new Map<string, T>();
  /** Those being written, with whether they have changed again since. */
  private readonly writing = new Map<T, boolean>();
  /** Those that storage does not have as they are. */
  private readonly unsaved = new Set<T>();
  private readonly channel: BroadcastChannel;

  /** `makeCopy` gives a record a new id, and returns the name by which the user will find it. */
  constructor(
    private readonly database: Database,
    private readonly store: Store,
    private readonly makeCopy: (record: T) => string,
  ) {
    this.channel = new BroadcastChannel(`breadbin ${store}`);
  }

  async load(): Promise<void> {
    this.channel.addEventListener(
      "message",
      (event: MessageEvent<string>) => void this.follow(event.data),
    );
    for (const record of await this.database.all<T>(this.store)) {
      if (!this.records.has(record.id)) this.records.set(record.id, record);
    }
    this.changed.send();
  }

  get(id: string): T | undefined {
    return this.records.get(id);
  }

  all(): T[] {
    return [...this.records.values()];
  }

  save(record: T): void {
    this.records.set(record.id, record);
    this.unsaved.add(record);
    const isBeingWritten = this.writing.has(record);
    this.writing.set(record, true);
    if (!isBeingWritten) void this.write(record);
    this.changed.send();
  }

  async delete(id: string): Promise<void> {
    const record = this.records.get(id);
    if (record) this.unsaved.delete(record);
    this.records.delete(id);
    this.changed.send();
    await this.database.delete(this.store, id);
    this.channel.postMessage(id);
  }

  private async write(record: T): Promise<void> {
    let outcome;
    while (this.writing.get(record) && this.unsaved.has(record)) {
      const id = record.id;
      this.writing.set(record, false);
      outcome = await this.database.put(this.store, record);
      if (outcome === "stored") this.channel.postMessage(id);
      if (outcome === "outdated") {
        const name = this.makeCopy(record);
        say(`Another tab has changed this too. What you did here is kept as “${name}”.`);
        this.records.delete(id);
        this.save(record);
        await this.follow(id);
      }
    }
    if (outcome === "stored") this.unsaved.delete(record);
    this.writing.delete(record);
  }

  private async follow(id: string): Promise<void> {
    const [theirs, ours] = [await this.database.get<T>(this.store, id), this.records.get(id)];
    if (ours && (this.unsaved.has(ours) || ours.revision === theirs?.revision)) return;
    if (theirs) this.records.set(id, theirs);
    else this.records.delete(id);
    this.replaced.send(id);
    this.changed.send();
  }
}
