// What passes to and from the modules in engine/. Their bindings import these.

export type Bytes = Uint8Array;

export type Kind = "listing" | "assembly" | "prg" | "image" | "tape" | "cartridge" | "snapshot";

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export interface Offer {
  id: string;
  name: string;
  detail: string;
}

export interface Progress {
  show(done: number, steps: number): void;
}

// Playing

export interface Launch {
  title?: string;
  /** Without one, the machine starts at its prompt. */
  file?: NamedBytes;
  /** Which of a disk's. */
  program?: string;
  isTypedIn?: boolean;
  /** Without one, the program gets the machine that it seems meant for. */
  machine?: string;
  /** For drive 8. */
  disk?: string;
}

export interface Compiled {
  bytes: Bytes;
  machine: string;
}

export interface BuiltIn {
  id: string;
  title: string;
  detail: string;
  /** Of its file. */
  name: string;
  compiled: Compiled;
}

export interface Settings {
  layout: "typing" | "positional";
  joystick: "off" | "port-1" | "port-2";
  sound: boolean;
  proofreader: boolean;
  "full-screen": boolean;
  crt: boolean;
  "square-pixels": boolean;
}

export type Order =
  | { do: "menu" | "pause" | "warp" | "reset" | "restart" | "screenshot" | "saveState" }
  | { do: "loadState"; to: string }
  | { do: "insert"; to: string | null }
  | { do: "change"; to: keyof Settings };

export interface Status {
  isPaused: boolean;
  isInWarp: boolean;
  machine: string;
  disk: string;
  /** The picture's width over its height. */
  shape: number;
}

export type Contacts = Record<"up" | "down" | "left" | "right" | "fire" | "menu", boolean>;

/** What the menu in the picture leaves to the page. */
export type Request =
  | { kind: "prompt" | "device" | "clipboard" | "listing" }
  | { kind: "machine"; id?: string }
  | { kind: "disk" | "builtIn"; id: string }
  | { kind: "recent"; id: number };

export interface Legend {
  code: number;
  sign?: string;
  glyph?: number[];
  colour?: [number, number, number];
}

export type Modifier = "plain" | "shift" | "commodore" | "control";
export type Cap = Partial<Record<Modifier, Legend>>;

/** Nothing here may call the stage before it returns. */
export interface Host {
  draw(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, top: number): void;
  sampleRate(): number | undefined;
  play(samples: Int16Array): number;
  setup(): { ntsc: boolean; sid8580: boolean; seconds: number };

  disks(): string[];
  ownDisk(): string;
  disk(name: string): Bytes | undefined;
  keepDisk(name: string, image: Bytes): void;
  createDisk(): string;

  states(): { id: string; name: string }[];
  state(id: string): Bytes | undefined;
  diskOfState(id: string): string | undefined;
  keepState(snapshot: Bytes, disk: string): void;
  deleteState(id: string): void;

  recent(): string[];
  open(request: Request): void;
  copy(text: string): void;
  saveScreenshot(png: Bytes): void;
  keepSettings(settings: Settings): void;

  notice(text: string): void;
  basicError(message: string, line: number): void;
  typed(prg: Bytes): void;
}

// Reading

/** Across and down, as shares of a page as its file has it. */
export type Point = [number, number];
/** Left, top, right and bottom, likewise. */
export type Region = [number, number, number, number];

export interface Framing {
  file: string;
  page: number;
  /** Right angles, clockwise. */
  quarters: number;
  regions: Region[];
}

export interface Viewer {
  show(grey: Bytes, width: number, height: number): void;
}

export interface Heading {
  name: string;
  /** Whether that is a title, and not just its first line. */
  isTitled?: boolean;
  extent: string;
  /** One for each line, by which it is known again when the pages have changed. */
  marks: number[];
  /** The file and the number of each page that it is on. */
  pages: [string, number][];
}

export interface Contents {
  programs: Heading[];
  /** The only one beside examples. */
  main?: number;
  troubles: string[];
}

export interface Place {
  file: string;
  page: number;
  /** The top left, top right and bottom left corners of a row, as it is read. */
  outline: [Point, Point, Point];
}

export interface Read {
  draft: Draft;
  /** For each of the draft's readings. */
  places: Place[][];
}

// Proofreading

/** It has more fields, which only the engine reads. */
export interface Draft {
  name: string;
  text: string;
  readonly original: string;
  readonly readings: Reading[];
}

export interface Reading {
  readonly text: string;
  readonly alternatives: string[];
  readonly scanned: string;
  readonly isDoubtful: boolean;
  isKept: boolean;
}

/** In characters, from 0. */
export interface Columns {
  start: number;
  end: number;
}

export interface LineProof {
  /** From 1. */
  row: number;
  /** Machine code has none. */
  number?: number;
  body: Columns;
  checksum?: Columns;
  isDamaged: boolean;
  /** Which of the draft's readings it was. */
  origin?: number;
  isChanged: boolean;
}

export interface Proof {
  lines: LineProof[];
  remarks: { row: number; columns: Columns; isError: boolean; message: string }[];
  notices: string[];
  scheme?: string;
  keywords: string[];
  names: string[];
}
