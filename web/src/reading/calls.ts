// What passes between the page and the worker.

import type { Contents, Framing, Read } from "../engine/types";

export interface Source {
  id: string;
  name: string;
  blob: Blob;
}

export interface Calls {
  countPages(source: Source): Promise<number>;
  /** What is found is kept under its `key`. Gives a picture of the page, if one is wanted. */
  readSheet(
    key: string,
    source: Source,
    framing: Framing,
    wantsView: boolean,
  ): Promise<Blob | undefined>;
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
  { share: number } | { result: unknown } | { failure: string; isRefusal: boolean };
