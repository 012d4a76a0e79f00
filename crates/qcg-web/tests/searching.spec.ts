// Analysis, and the limits of a search.

import { expect } from "@playwright/test";
import { link, moves, openPanel, part, point, press, test, visit } from "./page";

const HARD = { game: "hex", rows: 6, columns: 6 };

test("the analysis has both values, every move marked, and the strategy", async ({ page }) => {
  await visit(page, link({ game: "nim", heaps: [2, 2] }));
  await openPanel(page, "Analyse");
  const rows = page.locator("#verdicts tbody tr");
  await expect(rows).toHaveText([
    /Quantum.*Left wins \(N\).*nimber 1/,
    /Classical.*Right wins \(P\).*nimber 0/,
  ]);
  await expect(page.locator("#marks")).toContainText("10 moves: 1 winning, 9 losing");
  await press(page, "Show the strategy");
  await expect(page.locator("#tree svg")).toContainText("How Left wins");
  await page.locator("#marks li", { hasText: "✓ wins" }).getByRole("button").click();
  await press(page, "Play this quantum move");
  await expect(rows).toHaveText([
    /Left wins \(P\).*nimber 0/,
    /Right wins.*nimber 3/,
    /Right wins.*nimber 3/,
  ]);

  await page.goto(link({ game: "domineering", rows: 2, columns: 2 }));
  await expect(rows.last()).toContainText(/±1|\{1 ?\| ?-1\}/);
  await page.goto(link({ game: "tangled", board: "k3" }));
  await expect(rows).toHaveText([/a draw.*score 0/]);
  await expect(page.locator("#marks")).toContainText("12 moves");
});

test("a search can be stopped, and the page answers while it runs", async ({ page }) => {
  await visit(page, link(HARD));
  await openPanel(page, "Time and memory");
  await page.locator("#seconds").selectOption("600");
  await openPanel(page, "Analyse");
  await expect(page.locator("#progress")).toContainText("Finding who wins");
  await point(part(page, "cell-0-0"));
  await expect(page.locator("#outlook")).toContainText("leaves 1 realization");
  await press(page, "Stop");
  await expect(page.locator("#verdicts")).toContainText("unknown: the search was stopped");
  await expect(page.locator("#search")).toBeHidden();

  await page.goto(link({ game: "nim", heaps: [3, 3] }));
  await expect(page.locator("#verdicts")).toContainText("nimber 4");
});

test("the engine can be stopped, and says when it guesses", async ({ page }) => {
  await visit(page, link(HARD));
  await openPanel(page, "Time and memory");
  await page.locator("#think").selectOption("60");
  await page.locator("#seat").selectOption("1");
  await press(page, "Stop");
  await expect(page.locator("#advice")).toContainText("The search was stopped");
  await page.locator("#think").selectOption("0.2");
  await press(page, "Let the engine move");
  await expect(moves(page)).toHaveCount(1);
  await expect(page.locator("#last")).toContainText("The engine is guessing");
});

test("a search that reaches its time or its memory says unknown", async ({ page }) => {
  await visit(page, link(HARD));
  await openPanel(page, "Time and memory");
  await page.locator("#seconds").selectOption("1");
  await openPanel(page, "Analyse");
  const quantum = page.locator("#verdicts tbody tr").first();
  await expect(quantum).toContainText("unknown: the time limit was reached");
  await page.locator("#seconds").selectOption("600");
  await page.locator("#megabytes").selectOption("32");
  await press(page, "Search again");
  await expect(quantum).toContainText("unknown: the memory limit was reached");
});
