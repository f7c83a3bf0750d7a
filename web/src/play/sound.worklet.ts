// Plays the samples that the page sends, and tells it how many were left when they came.

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

/** What should be left when a frame's samples arrive. A page's timers are often late. */
const RESERVE = Math.round(sampleRate * 0.05);
/** With more than this left, the excess is dropped so that the delay stays short. */
const MOST = 3 * RESERVE;
/** A jump in the sound is spread over about this many samples, which turns a click into nothing. */
const SMOOTHED_SAMPLES = 128;
const FULL_SCALE = 0x8000;

class Speaker extends AudioWorkletProcessor {
  private readonly ring = new Int16Array(sampleRate);
  private played = 0;
  private queued = 0;
  private isDry = true;
  private last = 0;
  /** What remains of the last jump. */
  private offset = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Int16Array>) => {
      if (this.queued - this.played > MOST) this.played = this.queued - RESERVE;
      this.port.postMessage(this.isDry ? 1 : (this.queued - this.played) / RESERVE);
      for (const sample of data) this.ring[this.queued++ % this.ring.length] = sample;
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const output = outputs[0]?.[0] ?? [];
    for (let at = 0; at < output.length; at++) {
      const isDry = this.queued - this.played <= (this.isDry ? RESERVE : 0);
      const sample = isDry ? 0 : (this.ring[this.played++ % this.ring.length] ?? 0) / FULL_SCALE;
      if (isDry !== this.isDry) this.offset = this.last - sample;
      this.isDry = isDry;
      this.offset -= this.offset / SMOOTHED_SAMPLES;
      output[at] = this.last = sample + this.offset;
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);

export {};
