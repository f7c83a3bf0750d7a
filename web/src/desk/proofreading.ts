import type { Draft, LineProof, Proof, Reading } from "../engine";
import { proof } from "../engine/text";

/** A draft as it stands, with what is still to be looked at. */
export class Proofreading {
  readonly proof: Proof;
  /** In the listing's order. */
  readonly doubts: LineProof[];

  constructor(
    private readonly draft: Draft,
    machine: string | undefined,
  ) {
    this.proof = proof(draft, machine);
    this.doubts = this.proof.lines
      .filter((line) => this.isInDoubt(line))
      .sort((a, b) => a.row - b.row);
  }

  readingOf({ origin }: LineProof): Reading | undefined {
    return origin === undefined ? undefined : this.draft.readings[origin];
  }

  lineAt(row: number): LineProof | undefined {
    return this.proof.lines.find((line) => line.row === row);
  }

  /** The nearest doubt after this row or before it, going round at the ends. */
  doubtFrom(row: number, by: 1 | -1): LineProof | undefined {
    const doubts = by > 0 ? this.doubts : this.doubts.toReversed();
    return doubts.find((line) => (line.row - row) * by > 0) ?? doubts[0];
  }

  private isInDoubt(line: LineProof): boolean {
    const reading = this.readingOf(line);
    return !reading?.isKept && (line.isDamaged || (!!reading?.isDoubtful && !line.isChanged));
  }
}
