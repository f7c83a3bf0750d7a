import { el } from "../ui/dom";

/** The machine's screen as text, for screen readers. */
export class Narrator {
  private readonly whole = el("pre", { "data-testid": "screen-text" });
  private readonly news = el("p", { "aria-live": "polite", "data-testid": "screen-news" });
  readonly element = el(
    "section",
    { class: "unseen", "aria-label": "The machine's screen as text" },
    this.whole,
    this.news,
  );
  private spoken = new Set<string>();

  /** Once the screen stands still, the rows that are new on it are read out. */
  follow(text: string): void {
    if (this.whole.textContent !== text) {
      this.whole.textContent = text;
      return;
    }
    const rows = text.split("\n").map((row) => row.trim());
    const fresh = rows.filter((row) => /[\p{L}\d]/u.test(row) && !this.spoken.has(row));
    if (fresh.length > 0) this.news.textContent = fresh.join("\n");
    this.spoken = new Set(rows);
  }
}
