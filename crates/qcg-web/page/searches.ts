// The long calls: under the person's limits, with their progress and a button that stops them.

import { byId, onClick } from "./dom";
import type { Engine } from "./engine";
import type { Calls } from "./protocol";
import { counted } from "./words";

/** A search that ends sooner than this many milliseconds is not announced. */
const QUIET = 250;

export class Searches {
  /** What each unanswered call is for. The first is running. */
  private tasks: { words: string }[] = [];

  constructor(private readonly engine: Engine) {
    engine.onProgress = (states) => this.render(states);
    onClick("stop", () => engine.stop());
  }

  async run<K extends keyof Calls>(words: string, kind: K, values: Calls[K][0]): Promise<Calls[K][1]> {
    const setting = (id: string): number => Number(byId<HTMLSelectElement>(id).value);
    const seconds = setting(kind === "choose" ? "think" : "seconds");
    const task = { words };
    this.tasks.push(task);
    const timer = setTimeout(() => this.render(), QUIET);
    try {
      return await this.engine.call(kind, values, { seconds, megabytes: setting("megabytes") });
    } finally {
      clearTimeout(timer);
      this.tasks = this.tasks.filter((it) => it !== task);
      if (this.tasks.length === 0) this.render();
    }
  }

  stop(): void {
    this.engine.stop();
  }

  private render(states = 0): void {
    const [task] = this.tasks;
    byId("search").hidden = !task;
    byId("progress").textContent = task
      ? `${task.words}… ${states > 0 ? counted(states, "position") : ""}`
      : "";
  }
}
