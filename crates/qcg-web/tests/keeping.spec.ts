// Links, files and setting up.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { downloaded, link, moves, openPanel, part, point, press, test, visit } from "./page";

const NIM = { game: "nim", heaps: [3, 2] };
const NAME = '<b>&"';

async function openFile(page: Page, name: string, text: string): Promise<void> {
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

test("the address holds the game through a shared link, a reload, Back, undo and redo", async ({ page }) => {
  await visit(page, link(NIM));
  await point(part(page, "object-0-2"));
  await point(part(page, "object-1-1"));
  await press(page, "Play this quantum move");
  await expect(moves(page)).toHaveCount(1);
  await point(part(page, "object-0-0", 1));
  await press(page, "Play this move");
  await expect(moves(page)).toHaveCount(2);
  await press(page, "Undo");
  await expect(page.locator("#count")).toContainText("2 realizations");

  const friend = await page.context().newPage();
  await visit(friend, page.url());
  expect(await friend.locator("#boards").textContent()).toEqual(await page.locator("#boards").textContent());
  await press(friend, "Redo");
  await expect(friend.locator("#last")).toContainText("Right moved: take 3 from heap 0");
  await friend.close();

  await page.reload();
  await expect(page.locator("#status")).toHaveText("Right to move");
  await page.goBack();
  await expect(page.locator("#status")).toHaveText("Left to move");
  await page.goBack();
  await expect(moves(page)).toHaveCount(1);

  await openPanel(page, "Keep and share");
  const saved = await downloaded(page, "Download the instance");
  expect(saved).toBe('{"game":"nim","heaps":[3,2],"moves":[[[0,1],[1,1]]]}\n');
  expect((await downloaded(page, "Download SVG")).match(/<circle/g)).toHaveLength(8);
});

// The file was written by commit 888183f. Never write it again.
test("released links open, and give the files that they gave", async ({ page }) => {
  const lines = readFileSync(new URL("data/links-1.jsonl", import.meta.url), "utf8").trim();
  for (const line of lines.split("\n")) {
    const released = JSON.parse(line);
    await page.goto("about:blank");
    await visit(page, `/${released.link}`);
    await openPanel(page, "Keep and share");
    expect(await downloaded(page, "Download the instance")).toBe(`${released.file}\n`);
  }
});

test("a bad link says what is wrong, and keeps the game in hand", async ({ page }) => {
  await visit(page, link({ game: "nimm" }));
  await expect(page.getByRole("alert")).toContainText(/This link cannot be opened.*"nim"/);
  await expect(page.locator("#lesson")).toBeVisible();

  await page.goto(link({ ...NIM, moves: [[[0, 1]]] }));
  await expect(moves(page)).toHaveCount(1);
  const kept = page.url();
  const faults: [string, string][] = [
    [link(NIM).slice(0, -4), "column"],
    [link({ ...NIM, moves: [[[0, 9]]] }), "move 1: the move (0, 9) is refused"],
    [link({ game: "tangled", board: "k3", moves: [0, 0] }), "move 2: "],
    [`${link(NIM)}&at=7`, "the game has only 0"],
    [link(NIM).replace("v=1", "v=2"), "a later version"],
    ["/#%E0%A4%A", "it holds no game"],
  ];
  for (const [address, cause] of faults) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page).toHaveURL(kept);
    await expect(moves(page)).toHaveCount(1);
  }
});

test(`a vertex named ${NAME} stays text`, async ({ page }) => {
  await visit(page, link({ game: "snort", vertices: 1, edges: [] }));
  await openPanel(page, "Set up");
  await openFile(page, "names.csv", '\ufeffsource,target\r\n"<b>&""",b\r\nb,c\r\n');
  await expect(part(page, "vertex-0")).toHaveText(NAME);
  await page.reload();
  await openPanel(page, "Analyse");
  await expect(page.locator("#marks")).toContainText("<b>&");
  await press(page, "Show the strategy");
  await expect(page.locator("#tree svg")).toContainText(NAME);
  await point(part(page, "vertex-0"));
  await press(page, "Play this move");
  await expect(moves(page)).toContainText("<b>&");
  await expect(page.locator("b")).toHaveCount(0);
  await openPanel(page, "Keep and share");
  expect(await downloaded(page, "Download SVG")).toContain('>&lt;b&gt;&amp;"</text>');
});

test("a game is set up from fields, a named graph or a pasted instance, and bad input loses nothing", async ({
  page,
}) => {
  await visit(page, link({ game: "geography", vertices: 2, edges: [[0, 1]], start: 1, directed: false }));
  await openPanel(page, "Set up");
  await page.getByLabel("Named graph").fill("cycle:5");
  await page.getByLabel("Flavour").selectOption("C'");
  await page.getByLabel("Width").fill("3");
  await page.getByLabel("Budget").fill("2,1");
  await page.getByLabel("Bound").fill("4");
  await page.getByLabel("Misère").check();
  await press(page, "Start this game");
  const rules = "Flavour C', width 3, at most 4 realizations, budget 2 for Left and 1 for Right, misère";
  await expect(page.locator("#rules")).toContainText(rules);
  await expect(page.getByRole("textbox", { name: "Edges" })).toHaveValue(/^0-1, /);

  await page.getByLabel("Width").fill("wide");
  await press(page, "Start this game");
  await expect(page.getByRole("alert")).toContainText('"width"');
  await openFile(page, "broken.dot", "graph {\n a -- \n}");
  await expect(page.getByRole("alert")).toContainText(/broken.dot: line \d/);
  await expect(page.locator("#rules")).toContainText(rules);

  // JavaScript's own numbers would round this heap.
  await page
    .getByLabel("Paste an instance")
    .fill('{"game":"nim","heaps":[9007199254740993],"flavor":"classical"}');
  await press(page, "Open the instance");
  await expect(page.locator("#boards")).toContainText("9007199254740993");

  await page.locator("#game").selectOption("tangled");
  await page.getByLabel("Board", { exact: false }).and(page.locator("select")).selectOption("prism");
  await press(page, "Start this game");
  await expect(page.locator('#boards [data-part^="edge"]')).toHaveCount(9);
});
