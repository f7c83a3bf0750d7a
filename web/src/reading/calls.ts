// What passes between the page and the worker.

import type { Contents, Framing, Read } from "../engine/types";

export interface Source {
  id: string;
  name: string;
  blob: Blob;
}

export interface Grey {
  grey: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

export interface Calls {
  countPages(source: Source): Promise<number>;
  /** What is found is kept under its `key`. The page is sent first, if it is wanted. */
  readSheet(key: string, source: Source, framing: Framing, wantsView: boolean): Promise<void>;
  gather(keys: string[]): Promise<Contents>;
  readGathered(index: number, name: string): Promise<Read>;
  surveyText(source: Source): Promise<Contents>;
  readText(source: Source, index: number, guess: boolean): Promise<Read>;
}

export interface Question {
  name: keyof Calls;
  values: unknown[];
}

export type Answer =
  | { share: number }
  | { page: Grey }
  | { result: unknown }
  | { failure: string; isRefusal: boolean };
