import { reasonOf, say } from "../ui/messages";
import worklet from "./sound.worklet?worker&url";

/** The change of speed when the worklet's reserve is gone, or doubled. */
const MOST_CORRECTION = 0.01;
/** The device takes samples in lumps, so the reserve is averaged over about this many frames. */
const AVERAGED_FRAMES = 16;

/** The speaker. Its clock never quite agrees with the page's, so the machine keeps to it. */
export class Sound {
  private context?: AudioContext;
  private node?: AudioWorkletNode;
  private isTried = false;
  private reserve = 1;

  constructor() {
    // A browser is silent until the user has done something.
    for (const type of ["click", "keydown", "pointerup"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
  }

  /** Nothing while samples would not be heard. */
  sampleRate(): number | undefined {
    return this.node && this.context?.state === "running" ? this.context.sampleRate : undefined;
  }

  /** Gives the speed at which the machine should go on: about 1. */
  play(samples: Int16Array): number {
    this.node?.port.postMessage(samples, [samples.buffer]);
    return 1 + MOST_CORRECTION * Math.max(1 - this.reserve, -1);
  }

  private wake(): void {
    if (this.node && this.context?.state !== "running") void this.context?.resume();
    if (this.isTried) return;
    this.isTried = true;
    this.open().catch((error: unknown) => {
      say(`Going on in silence: ${isSecureContext ? reasonOf(error) : "sound needs HTTPS"}`);
    });
  }

  private async open(): Promise<void> {
    this.context = new AudioContext();
    await this.context.audioWorklet.addModule(worklet);
    const options = { numberOfInputs: 0, outputChannelCount: [1] };
    this.node = new AudioWorkletNode(this.context, "speaker", options);
    this.node.port.onmessage = ({ data }: MessageEvent<number>) => {
      this.reserve += (data - this.reserve) / AVERAGED_FRAMES;
    };
    this.node.connect(this.context.destination);
  }
}
