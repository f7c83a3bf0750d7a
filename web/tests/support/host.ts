import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../../dist");
const PATH = "/any/path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The plainest of static hosts, with the built site under a path. */
export class Host {
  /** The files that it has sent. */
  readonly sent = new Set<string>();
  /** Pages of someone else's, by their path. */
  readonly pages = new Map<string, string>();

  private readonly server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", this.url);
    const file = pathname.slice(PATH.length) || "index.html";
    const send = async () => {
      const isOurs = pathname.startsWith(PATH);
      const content = isOurs ? await readFile(join(DIST, file)) : this.pages.get(pathname);
      if (isOurs) this.sent.add(file);
      response.setHeader("Content-Type", TYPES[extname(isOurs ? file : pathname)] ?? "text/plain");
      response.end(content);
    };
    send().catch(() => response.writeHead(404).end());
  });

  url = "";

  async open(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
