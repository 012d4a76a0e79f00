// Runs the module away from the page's own thread.

import { initSync, Playground } from "../pkg/qcg_web.js";
import type { FromWorker, Reply, ToWorker } from "./protocol";

let running: { playground: Playground; memory: WebAssembly.Memory } | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

Object.assign(globalThis, { qcgProgress: (states: number): void => send({ states }) });

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      const { memory } = initSync({ module: data.module });
      running = { playground: new Playground(), memory };
    } else if (running) {
      const reply: Reply = JSON.parse(running.playground.call(data.request, data.file));
      send({ reply, bytes: running.memory.buffer.byteLength });
    }
  } catch (error) {
    send({ crash: String(error) });
  }
});
