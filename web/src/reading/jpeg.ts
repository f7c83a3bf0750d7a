// A picture of a page that a browser cannot show by itself, as of a PDF or a TIFF.

import type { Grey } from "./calls";

/** The longer side of a page that is made for showing, in pixels. Small print stays legible. */
const VIEW_SIZE = 2600;
const VIEW_QUALITY = 0.8;
const OPAQUE = 0xff000000;
const GREY_TO_RGB = 0x010101;

function imageOf({ grey, width, height }: Grey): ImageData {
  const pixels = new Uint32Array(grey.length);
  for (let at = 0; at < grey.length; at++) pixels[at] = OPAQUE | ((grey[at] ?? 0) * GREY_TO_RGB);
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
}

export async function jpegOf(page: Grey): Promise<Blob> {
  const image = imageOf(page);
  const scale = Math.min(1, VIEW_SIZE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const size = { resizeWidth: width, resizeHeight: height, resizeQuality: "high" } as const;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(await createImageBitmap(image, size), 0, 0, width, height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: VIEW_QUALITY });
}
