import { defineConfig } from "vite";
import { builtInPrograms } from "./plugins/built-ins.ts";
import { offline } from "./plugins/offline.ts";
import { policy } from "./plugins/policy.ts";

export default defineConfig({
  base: "./",
  plugins: [builtInPrograms(), policy(), offline()],
  worker: { format: "es" },
  server: { fs: { allow: [".", "../programs"] } },
  build: {
    // A worklet cannot be a data: address under the pages' policy.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    rolldownOptions: { input: ["index.html", "embed.html"] },
  },
});
