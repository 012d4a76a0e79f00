// The CPU time of the nimber of Quantum Nim (12, 12) in the module. Run scripts/build-web.sh first.

import { readFileSync } from "node:fs";
import { initSync, Playground } from "./pkg/qcg_web.js";

Object.assign(globalThis, { qcgProgress: () => {} });
initSync({ module: readFileSync(new URL("pkg/qcg_web_bg.wasm", import.meta.url)) });

const instance = process.argv[2] ?? '{"game":"nim","heaps":[12,12]}';
const request = JSON.stringify({ kind: "value", instance, seconds: 600, megabytes: 2000 });
// The first run includes V8's compiling. Each run has a new playground, and so an empty table.
for (let run = 1; run <= 7; run++) {
  const [playground, before] = [new Playground(), process.cpuUsage()];
  const reply = playground.call(request, new Uint8Array());
  const { user, system } = process.cpuUsage(before);
  console.log(`run ${run}: ${((user + system) / 1e6).toFixed(3)} s ${reply}`);
  playground.free();
}
