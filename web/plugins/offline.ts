import { createHash } from "node:crypto";
import { build, type Plugin, type Rolldown } from "vite";
import type { Part } from "../src/offline/parts";

/** What a page loads at once, with the files that this names. */
function needs(bundle: Rolldown.OutputBundle, file: string): string[] {
  const chunk = bundle[file];
  if (chunk?.type !== "chunk") return [];
  const styles = chunk.viteMetadata?.importedCss ?? [];
  return [file, ...styles, ...chunk.imports.flatMap((other) => needs(bundle, other))];
}

function partsOf(bundle: Rolldown.OutputBundle): Record<Part, string[]> {
  const all = Object.values(bundle);
  const entries = all.filter((file) => file.type === "chunk" && file.isEntry);
  const first = new Set(entries.flatMap(({ fileName }) => needs(bundle, fileName)));
  const parts: Record<Part, string[]> = { player: [], desk: [], reader: [] };
  for (const { fileName } of all) {
    const isForPlaying =
      first.has(fileName) || /\.html$|\/(machine_bg|sound\.worklet|icon)-/.test(fileName);
    const isForReading = /\/(reader_bg|nim-page)-/.test(fileName);
    parts[isForPlaying ? "player" : isForReading ? "reader" : "desk"].push(fileName);
  }
  return parts;
}

/** Adds the service worker to the site, with a list of the site's files in it. */
export function offline(): Plugin {
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    async generateBundle(_, bundle) {
      const built = await build({
        configFile: false,
        logLevel: "warn",
        define: { FILES: JSON.stringify(partsOf(bundle)) },
        build: {
          write: false,
          lib: { entry: "src/offline/service-worker.ts", formats: ["iife"], name: "worker" },
        },
      });
      // A browser installs it again only if it has changed, and pages have no hash in their names.
      const pages = Object.values(bundle).flatMap((file) =>
        file.type === "asset" && file.fileName.endsWith(".html") ? [file.source] : [],
      );
      const version = createHash("sha256").update(pages.join()).digest("hex");
      for (const { output } of [built].flat() as Rolldown.RolldownOutput[]) {
        const source = `// ${version}\n${output[0].code}`;
        this.emitFile({ type: "asset", fileName: "service-worker.js", source });
      }
    },
  };
}
