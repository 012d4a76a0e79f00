// The module, which has 32-bit addresses, gives the same answers as the command.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import type { Calls } from "../page/protocol";
import { initSync, Playground } from "../pkg/qcg_web.js";

const VECTORS = new URL("../../qcg-cli/tests/data/vectors/", import.meta.url);

/** The largest vectors take minutes together, so they are run only if ALL_VECTORS is set. */
const IS_QUICK = !process.env.ALL_VECTORS;
const MCGS_STATES = 3000;

function isLongAnneal(line: string): boolean {
  const { adjudicator, vertices } = JSON.parse(line);
  return adjudicator === "schrodinger" && vertices > 4;
}

function check(playground: Playground, instance: string, states?: number): Calls["check"][1] {
  const request = { kind: "check", instance, states, seconds: 600, megabytes: 2000 };
  return JSON.parse(playground.call(JSON.stringify(request), new Uint8Array())).answer;
}

test("the module passes the vectors, and fails a wrong one", () => {
  test.setTimeout(0);
  Object.assign(globalThis, { qcgProgress: (): void => {} });
  initSync({ module: readFileSync(new URL("../pkg/qcg_web_bg.wasm", import.meta.url)) });
  const playground = new Playground();
  let [passed, undecided] = [0, 0];
  for (const name of readdirSync(VECTORS)) {
    const states = IS_QUICK && name === "mcgs.jsonl" ? MCGS_STATES : undefined;
    for (const line of readFileSync(new URL(name, VECTORS), "utf8").split("\n").filter(Boolean)) {
      if (IS_QUICK && isLongAnneal(line)) {
        undecided++;
        continue;
      }
      const failures = check(playground, line, states);
      if (failures.length === 0) passed++;
      else if (states && failures.every((failure) => failure.isUndecided)) undecided++;
      else throw new Error(`${name}: ${line}: ${JSON.stringify(failures)}`);
    }
  }
  console.log(`${passed} vectors passed. NOT DECIDED: ${undecided}, which ALL_VECTORS=1 would finish.`);
  expect(passed).toBeGreaterThan(2000);
  expect(check(playground, '{"game":"nim","heaps":[3,3],"nimber":5}')).toMatchObject([
    { isUndecided: false },
  ]);
});
