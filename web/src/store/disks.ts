import { blankDisk, type Bytes } from "../engine";
import { freeName, inNaturalOrder } from "../ui/words";
import type { Database, Stored } from "./database";
import { Shelf } from "./shelf";

/** In drive 8 unless another is, and always the one for tape commands. */
export const OWN_DISK = "My disk.d64";

/** Its id is its name. */
interface Disk extends Stored {
  image: Bytes;
  /** Of the image that it was when it came. */
  fingerprint: string;
}

/** FNV-1a, which unlike the browser's hashes needs no secure origin. */
export function fingerprint(bytes: Bytes): string {
  const [OFFSET, PRIME] = [0x811c9dc5, 0x01000193];
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, PRIME), OFFSET);
  return `${bytes.length}-${(hash >>> 0).toString(16)}`;
}

export class Disks {
  readonly shelf: Shelf<Disk>;

  constructor(database: Database) {
    this.shelf = new Shelf<Disk>(database, "disks", (disk) => (disk.id = this.free(disk.id)));
  }

  names(): string[] {
    const others = this.shelf
      .all()
      .map((disk) => disk.id)
      .filter((name) => name !== OWN_DISK);
    return [OWN_DISK, ...others.sort(inNaturalOrder)];
  }

  image(name: string): Bytes | undefined {
    return this.shelf.get(name)?.image ?? (name === OWN_DISK ? blankDisk() : undefined);
  }

  keep(name: string, image: Bytes): void {
    this.shelf.save(
      Object.assign(this.shelf.get(name) ?? { id: name, fingerprint: "" }, { image }),
    );
  }

  /** Gives its name. One that has come before is used again, with what has been saved on it. */
  add(name: string, image: Bytes): string {
    const disk = { id: this.free(name), image, fingerprint: fingerprint(image) };
    const known = this.shelf.all().find((other) => other.fingerprint === disk.fingerprint);
    if (!known) this.shelf.save(disk);
    return (known ?? disk).id;
  }

  create(): string {
    const name = this.free("New disk.d64");
    this.keep(name, blankDisk());
    return name;
  }

  private free(name: string): string {
    return freeName(name, (other) => this.names().includes(other));
  }
}
