import { readFile } from "node:fs/promises";
import type { Plugin } from "vite";
import { builtIns, initSync } from "../pkg/text.js";

const NAME = "virtual:built-ins";

/** Types the Nims in while the site is built, so that playing them needs no reader of listings. */
export function builtInPrograms(): Plugin {
  return {
    name: "built-ins",
    resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
    async load(id) {
      if (id !== `\0${NAME}`) return undefined;
      initSync({ module: await readFile("pkg/text_bg.wasm") });
      const programs = builtIns().map(({ compiled: { machine, bytes }, ...rest }) => ({
        ...rest,
        machine,
        base64: Buffer.from(bytes).toString("base64"),
      }));
      return `export default ${JSON.stringify(programs)};`;
    },
  };
}
