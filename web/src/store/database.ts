// IndexedDB. `docs/browser.md` has what is stored.

import { openDB, type IDBPDatabase } from "idb";
import { el } from "../ui/dom";

const NAME = "breadbin";
const VERSION = 1;
const STORES = ["works", "files", "disks", "states"] as const;
/** Some browsers neither open a database nor refuse to. */
const PATIENCE_MS = 4000;

export type Store = (typeof STORES)[number];

export interface Stored {
  id: string;
  /** Changes with each write, so that a tab can tell that another has written since. */
  revision?: string;
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

/** Nothing here throws. What cannot be stored is reported, and lives on in memory. */
export class Database {
  private writes = 0;
  /** The records whose last write has failed. */
  private readonly unsaved = new Set<string>();
  private readonly banner = el("p", { class: "banner", role: "alert" });

  private constructor(private readonly connection?: IDBPDatabase) {}

  /** For a player in someone else's page. */
  static none(): Database {
    return new Database();
  }

  static async open(): Promise<Database> {
    const connect = async () =>
      openDB(NAME, VERSION, {
        upgrade(connection) {
          for (const store of STORES) connection.createObjectStore(store, { keyPath: "id" });
        },
        blocking(_old, _new, event) {
          (event.target as IDBDatabase).close();
        },
      });
    const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
    const database = new Database(await Promise.race([connect().catch(() => undefined), timeout]));
    if (!database.connection) database.report(undefined);
    addEventListener("beforeunload", (event) => {
      if (database.writes > 0 || database.unsaved.size > 0) event.preventDefault();
    });
    return database;
  }

  async get<T extends Stored>(store: Store, id: string): Promise<T | undefined> {
    return this.reading(async () => (await this.connection?.get(store, id)) as T | undefined);
  }

  /** Those whose id starts with `prefix`. */
  async all<T extends Stored>(store: Store, prefix = ""): Promise<T[]> {
    const range = () => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const read = async () => (await this.connection?.getAll(store, range())) as T[] | undefined;
    return (await this.reading(read)) ?? [];
  }

  /** Stores it, unless another tab has stored it since this one read or wrote it. */
  async put(store: Store, record: Stored): Promise<"stored" | "outdated" | "failed"> {
    const key = `${store} ${record.id}`;
    this.unsaved.add(key);
    if (!this.connection) return "failed";
    this.writes++;
    try {
      const transaction = this.connection.transaction(store, "readwrite");
      const revision = newId();
      const write = async () => {
        const stored = (await transaction.store.get(record.id)) as Stored | undefined;
        if (stored && stored.revision !== record.revision) return "outdated";
        await transaction.store.put({ ...record, revision });
        return "stored";
      };
      const [outcome] = await Promise.all([write(), transaction.done]);
      if (outcome === "stored") record.revision = revision;
      this.settle(key);
      return outcome;
    } catch (error) {
      this.report(error);
      return "failed";
    } finally {
      this.writes--;
    }
  }

  async delete(store: Store, id: string): Promise<void> {
    await this.reading(async () => this.connection?.delete(store, id));
    this.settle(`${store} ${id}`);
  }

  private settle(key: string): void {
    this.unsaved.delete(key);
    if (this.unsaved.size === 0 && this.connection) this.banner.remove();
  }

  private async reading<T>(read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  private report(error: unknown): void {
    this.banner.textContent =
      error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This browser's storage is full, so your latest work lasts only while this tab is open. Download it with Share, or delete older work."
        : "This browser does not let the page store anything, so your work lasts only while this tab is open. Download it with Share.";
    document.querySelector("main")?.before(this.banner);
  }
}
