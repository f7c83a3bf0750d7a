import type { Plugin } from "vite";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // The editor makes its own style sheet.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
];

/** Has the browser itself see to it that nothing comes from another host, or goes to one. */
export function policy(): Plugin {
  const attrs = { "http-equiv": "Content-Security-Policy", content: POLICY.join("; ") };
  return {
    name: "policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs, injectTo: "head-prepend" }],
  };
}
