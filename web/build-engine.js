// Builds the modules in engine/ for WebAssembly, and writes them with their bindings to pkg/.

import { spawn } from "node:child_process";

const TARGET = "wasm32-unknown-unknown";
/** Cargo builds one thing at a time in a folder, and much of each build keeps only one core busy. */
const folder = (/** @type {string} */ name) => `../target/web/${name}`;

/**
 * @param {string} command
 * @param {string} name of the folder to build in
 * @param {string[]} rest
 * @returns {Promise<void>}
 */
function cargo(command, name, rest) {
  const child = spawn("cargo", [command, "--locked", "--target-dir", folder(name), ...rest], {
    stdio: "inherit",
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", (status) => {
      if (status === 0) resolve();
      else
        reject(new Error(`cargo has failed. It needs the target ${TARGET}; see docs/browser.md`));
    });
  });
}

/**
 * @param {string} profile
 * @param {string[]} modules
 * @param {string} features
 * @returns {Promise<string[]>} their files
 */
async function build(profile, modules, features) {
  const examples = modules.flatMap((module) => ["--example", module]);
  await cargo("build", profile, [
    "--profile",
    profile,
    "--target",
    TARGET,
    `--features=${features}`,
    ...examples,
  ]);
  return modules.map((module) => `${folder(profile)}/${TARGET}/${profile}/examples/${module}.wasm`);
}

// It runs for seconds, and is not worth optimising.
const bindgen = [
  "--package=breadbin-bindgen",
  "--example=bindgen",
  "--config=profile.dev.opt-level=0",
];
const modules = await Promise.all([
  build("web", ["reader"], "pictures"),
  cargo("build", "bindgen", bindgen).then(() => build("web-small", ["machine", "text"], "")),
]);
await cargo("run", "bindgen", [...bindgen, "--", "pkg", ...modules.flat()]);
