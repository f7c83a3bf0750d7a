// Taking a program away: as a link, in someone's page, or as a file.

import { diskWith, kindOf, type Bytes, type Draft, type Launch } from "../engine";
import { errataOf, listingOf } from "../engine/text";
import { button } from "../ui/button";
import { dialog } from "../ui/dialog";
import { el, type Child } from "../ui/dom";
import { copy, download } from "../ui/files";
import { stem } from "../ui/words";
import { fragmentOf } from "./link";

/** Discord and some mail programs cut a longer one. */
const SAFE_LINK_LENGTH = 2000;

export interface Parcel {
  title: string;
  /** A listing that cannot be typed in has none. */
  launch?: Launch;
  /** If it is BASIC. */
  draft?: Draft;
  /** What it has printed, if it is running. */
  printed?: Bytes;
}

function copyable(label: string, text: string, what: string): HTMLElement {
  const field = el("input", { type: "text", readonly: true, value: text, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return el(
    "div",
    { class: "row joined" },
    field,
    button("Copy", () => copy(text, what), { name: `Copy: ${label}` }),
  );
}

function downloads({ title, launch: { file } = {}, draft, printed }: Parcel): Child[] {
  const [name, isPrg] = [stem(title), file && kindOf(file.name, file.bytes) === "prg"];
  const offer = (label: string, name: string, content: () => Bytes | string) =>
    button(label, () => download(name, content()), { icon: "download" });
  const hasErrata = draft && draft.original !== "" && errataOf(draft) !== "";
  return [
    draft && offer("Listing", `${name}.bas`, () => listingOf(draft)),
    file && offer(isPrg ? ".prg" : file.name, isPrg ? `${name}.prg` : file.name, () => file.bytes),
    file && isPrg && offer(".d64", `${name}.d64`, () => diskWith(name, file.bytes)),
    hasErrata && offer("Errata", `${name}.errata`, () => errataOf(draft)),
    printed && printed.length > 0 && offer("What it printed", `${name}.seq`, () => printed),
  ];
}

async function links({ title, launch }: Parcel): Promise<Child[]> {
  if (!launch?.file) return [el("p", {}, "Once it can be run, it gets a link too.")];
  const fragment = await fragmentOf({ ...launch, title, file: launch.file });
  const address = (page: string) => new URL(page + fragment, location.href).href;
  const link = address("./");
  const frame = el("iframe", {
    src: address("embed.html"),
    title,
    width: 720,
    height: 600,
    allow: "fullscreen; gamepad; autoplay",
  });
  return [
    el("h3", {}, "A link that plays it"),
    copyable("Link", link, "The link"),
    el(
      "p",
      { class: "quiet" },
      "The whole program is in the link, and no server sees it.",
      link.length > SAFE_LINK_LENGTH &&
        ` It has ${link.length.toLocaleString("en")} characters, which is more than some chats take.`,
    ),
    el("h3", {}, "A player for your own page"),
    copyable("HTML to embed", frame.outerHTML, "The HTML"),
  ];
}

export async function showShare(parcel: Parcel): Promise<void> {
  dialog(
    `Share ${parcel.title}`,
    ...(await links(parcel)),
    el("h3", {}, "Download"),
    el("div", { class: "row" }, ...downloads(parcel)),
  );
}
