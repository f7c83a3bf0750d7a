import { button } from "../ui/button";
import { ask } from "../ui/dialog";
import { el } from "../ui/dom";

/** Up to here, reading all pages takes less time than choosing among them. */
const FEW_PAGES = 12;

function upTo(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** From such as `3-5, 9`. Nothing, if it is wrong. */
function parse(text: string, count: number): number[] | undefined {
  const pages = new Set<number>();
  for (const part of text.split(",")) {
    const [, from, to = from] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(1 <= first && first <= last && last <= count)) return undefined;
    for (const page of upTo(first, last)) pages.add(page);
  }
  return [...pages];
}

/** Asks, if the file has many. */
export async function choosePages(name: string, count: number): Promise<number[]> {
  if (count <= FEW_PAGES) return upTo(1, count);
  return ask(`${name} has ${count} pages`, (answer) => {
    const field = el("input", {
      type: "text",
      required: true,
      placeholder: "3-5, 9",
      "aria-label": "Pages",
    });
    const form = el("form", { class: "row joined" }, field, el("button", {}, "Read these"));
    field.addEventListener("input", () => {
      const wanted = `Give pages from 1 to ${count}, like 3-5, 9.`;
      field.setCustomValidity(parse(field.value, count) ? "" : wanted);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      answer(parse(field.value, count) ?? []);
    });
    const all = button("Read all of them", () => answer(upTo(1, count)), { class: "primary" });
    all.autofocus = true;
    return [
      el("p", {}, "Each takes a few seconds. Then you get a list of the programs on them."),
      el("div", { class: "row" }, all),
      el("h3", {}, "Or only some"),
      form,
    ];
  });
}
