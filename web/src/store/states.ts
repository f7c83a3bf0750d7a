import type { Bytes } from "../engine";
import { newId, type Database, type Stored } from "./database";

/** Its id starts with its program's key. It never changes, so no two tabs can disagree. */
export interface State extends Stored {
  saved: number;
  snapshot: Bytes;
  /** The one that was in drive 8. */
  disk: string;
}

/** The saved states of the program that is running. */
export class States {
  private prefix = "";
  /** Of every program that has run here. */
  private readonly known = new Map<string, State>();

  constructor(private readonly database: Database) {}

  async turnTo(program: string): Promise<void> {
    this.prefix = `${encodeURIComponent(program)} `;
    await this.refresh();
  }

  /** Other tabs may have saved some. */
  async refresh(): Promise<void> {
    for (const state of await this.database.all<State>("states", this.prefix)) {
      this.known.set(state.id, state);
    }
  }

  /** The latest first. */
  all(): State[] {
    const own = [...this.known.values()].filter((state) => state.id.startsWith(this.prefix));
    return own.sort((a, b) => b.saved - a.saved);
  }

  get(id: string): State | undefined {
    return this.known.get(id);
  }

  add(snapshot: Bytes, disk: string): void {
    const state = { id: this.prefix + newId(), saved: Date.now(), snapshot, disk };
    this.known.set(state.id, state);
    void this.database.put("states", state);
  }

  /** Of all programs whose key starts so. */
  async deleteAll(start: string): Promise<void> {
    for (const { id } of await this.database.all("states", encodeURIComponent(start)))
      this.delete(id);
  }

  delete(id: string): void {
    this.known.delete(id);
    void this.database.delete("states", id);
  }
}
