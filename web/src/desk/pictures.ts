import type { Place } from "../engine";
import type { Sheet, Work, Works } from "../store/works";

/** Decoded, each has tens of megabytes. */
const MOST_KEPT = 4;

export function isOn(place: Place, sheet: Sheet): boolean {
  return place.file === sheet.file && place.page === sheet.page;
}

export function sheetOf(work: Work, place: Place): Sheet | undefined {
  return work.sheets.find((sheet) => isOn(place, sheet));
}

/** The pages that were last looked at, as images. */
export class Pictures {
  private readonly kept = new Map<string, Promise<HTMLImageElement | undefined>>();

  constructor(private readonly works: Works) {}

  /** Nothing, if the page has not been read yet or cannot be shown. */
  async of({ view }: Sheet): Promise<HTMLImageElement | undefined> {
    if (!view) return undefined;
    const image = this.kept.get(view) ?? this.load(view).catch(() => undefined);
    this.kept.delete(view);
    this.kept.set(view, image);
    for (const [old, image] of [...this.kept].slice(0, -MOST_KEPT)) {
      this.kept.delete(old);
      void image.then((image) => URL.revokeObjectURL(image?.src ?? ""));
    }
    return image;
  }

  async thumbnail({ view }: Sheet, resizeHeight: number): Promise<ImageBitmap | undefined> {
    const make = async (id: string) =>
      createImageBitmap(await this.works.file(id), { resizeHeight, resizeQuality: "medium" });
    return view ? make(view).catch(() => undefined) : undefined;
  }

  private async load(id: string): Promise<HTMLImageElement> {
    const image = new Image();
    image.src = URL.createObjectURL(await this.works.file(id));
    return new Promise((resolve, reject) => {
      image.onload = () => resolve(image);
      image.onerror = reject;
    });
  }
}
