// What the browser tests share.

import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Every test also fails if the page logs an error or asks another host for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(baseURL ?? "") || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function link(instance: object, you = "all"): string {
  return `/#${new URLSearchParams({ v: "1", you, game: JSON.stringify(instance) })}`;
}

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await expect(page.locator("main")).toBeVisible();
}

export async function openPanel(page: Page, name: string): Promise<void> {
  await page.locator("summary", { hasText: name }).click();
}

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

/** Clicks with the mouse on the middle of a part's ring. A level or upright edge has no box for `click`. */
export async function point(part: Locator): Promise<void> {
  const { x, y } = await part.evaluate((element) => {
    const ring = element.querySelector(":scope > .ring") ?? element;
    ring.scrollIntoView({ block: "center", inline: "center" });
    const box = ring.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
  await part.page().mouse.click(x, y);
}

export function part(page: Page, name: string, board = 0): Locator {
  return page.locator("#boards figure").nth(board).locator(`[data-part="${name}"]`).first();
}

/** The moves in the history. */
export function moves(page: Page): Locator {
  return page.locator("#history li:not(:first-child)");
}

export async function downloaded(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
