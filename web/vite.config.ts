import { defineConfig } from "vite";
import { builtInPrograms } from "./plugins/built-ins";
import { offline } from "./plugins/offline";
import { policy } from "./plugins/policy";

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
