import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";

export const PROJECT = join(import.meta.dirname, "../../..");

export interface Upload {
  name: string;
  content: string | Uint8Array;
}

/** One of the project's files. */
export async function ours(path: string): Promise<Upload> {
  return { name: basename(path), content: await readFile(join(PROJECT, path)) };
}

/** What a person does in one tab, and what they see there. */
export class Visitor {
  readonly machine: Locator;
  readonly screen: Locator;
  readonly editor: Locator;
  readonly card: Locator;
  readonly dialog: Locator;
  readonly alert: Locator;

  constructor(readonly page: Page) {
    this.machine = page.getByRole("application");
    this.screen = page.getByTestId("screen-text");
    this.editor = page.getByRole("textbox", { name: "The listing" });
    this.card = page.getByRole("region", { name: "Doubts" });
    this.dialog = page.getByRole("dialog");
    this.alert = page.getByRole("alert");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A line of the listing. */
  line(number: number): Locator {
    return this.editor.locator(".cm-line", { hasText: new RegExp(`^([A-Z]{2} )?${number} `) });
  }

  async click(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async sees(text: string | RegExp): Promise<void> {
    await expect(this.screen).toContainText(text);
  }

  /** At the machine. */
  async type(keys: string): Promise<void> {
    await this.machine.focus();
    await this.page.keyboard.type(keys);
  }

  /** Until the page would no longer ask before it is left. */
  async waitForStorage(): Promise<void> {
    await this.page.waitForFunction(() =>
      dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
      document.activeElement?.dispatchEvent(event);
    }, text);
  }

  async drop(...uploads: Upload[]): Promise<void> {
    const files = uploads.map(({ name, content }) => ({
      name,
      base64: Buffer.from(content).toString("base64"),
    }));
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of files) {
        const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
      }
      return transfer;
    }, files);
    for (const type of ["dragover", "drop"]) {
      await this.page.locator("main").dispatchEvent(type, { dataTransfer });
    }
  }

  /** Through the file dialog that a button opens. */
  async choose(button: string, ...uploads: Upload[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click(button);
    const files = uploads.map(({ name, content }) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(content),
    }));
    await (await chooser).setFiles(files);
  }

  /** One of the files that Share offers. */
  async downloaded(button: string): Promise<Upload & { content: Buffer }> {
    await this.click("Share");
    const started = this.page.waitForEvent("download");
    await this.dialog.getByRole("button", { name: button, exact: true }).click();
    const file = await started;
    await this.click("Close");
    return { name: file.suggestedFilename(), content: await readFile(await file.path()) };
  }

  /** One of the texts that Share offers to copy. */
  async shared(name: "Link" | "HTML to embed"): Promise<string> {
    await this.click("Share");
    const text = await this.page.getByRole("textbox", { name }).inputValue();
    await this.click("Close");
    return text;
  }
}
