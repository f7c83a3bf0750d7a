import type { Contents } from "../engine";
import { button } from "../ui/button";
import { dialog } from "../ui/dialog";
import { el } from "../ui/dom";
import { Cancelled } from "../ui/messages";
import type { Answer, Calls, Question } from "./calls";
import { jpegOf } from "./jpeg";

const BROKEN = "The reader could not be loaded, or has run out of memory";

/** It stays between jobs, since it remembers the pages that it has read. */
let worker: Worker | undefined;
let owner: string | undefined;
/** The sheets whose programs it has. */
let gathered: string | undefined;

function dismissWorker(): void {
  worker?.terminate();
  worker = gathered = undefined;
}

/** Some reading, with a dialog that shows how far it is and can call it off. */
export class Job {
  private readonly step = el("p", { role: "status" }, "Fetching the reader…");
  private readonly bar = el("progress", { "aria-label": "Progress" });
  private isCancelled = false;
  private view?: Promise<Blob | undefined>;
  private abandon?: (reason: Error) => void;

  /** `work` is the id of what is read. The pages of any other are forgotten. */
  static async run<T>(title: string, work: string, task: (job: Job) => Promise<T>): Promise<T> {
    if (owner !== work) dismissWorker();
    owner = work;
    const job = new Job();
    const cancel = button("Cancel", () => box.close());
    const box = dialog(title, job.step, job.bar, el("div", { class: "row" }, cancel));
    // A stray click must not throw minutes of reading away.
    box.dataset.lasting = "";
    box.addEventListener("close", () => job.cancel());
    try {
      return await task(job);
    } finally {
      box.close();
    }
  }

  /** Gives a picture of its page, if one is wanted. */
  async readSheet(...values: Parameters<Calls["readSheet"]>): Promise<Blob | undefined> {
    this.view = undefined;
    await this.call("readSheet", ...values);
    return this.view;
  }

  hasGathered(keys: string[]): boolean {
    return gathered === keys.join();
  }

  async gather(keys: string[]): Promise<Contents> {
    gathered = undefined;
    const contents = await this.call("gather", keys);
    gathered = keys.join();
    return contents;
  }

  /** Without a share, nobody knows how long it takes. */
  show(step: string, share?: number): void {
    this.step.textContent = step;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  call<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): ReturnType<Calls[Name]> {
    return new Promise<unknown>((resolve, reject) => {
      if (this.isCancelled) throw new Cancelled();
      const abandon = (this.abandon = (reason) => {
        this.abandon = undefined;
        dismissWorker();
        reject(reason);
      });
      worker ??= new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
      worker.onerror = () => abandon(new Error(`${BROKEN}.`));
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ("share" in data) this.bar.value = data.share;
        if ("page" in data) this.view = jpegOf(data.page).catch(() => undefined);
        if ("share" in data || "page" in data) return;
        this.abandon = undefined;
        if ("result" in data) resolve(data.result);
        else if (data.isRefusal) reject(new Error(data.failure));
        else abandon(new Error(`${BROKEN} (${data.failure}).`));
      };
      worker.postMessage({ name, values } satisfies Question);
    }) as ReturnType<Calls[Name]>;
  }

  private cancel(): void {
    this.isCancelled = true;
    this.abandon?.(new Cancelled());
  }
}
