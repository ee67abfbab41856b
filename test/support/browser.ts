import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

let browser: Browser;

/** A suite that needs Chromium. Without it the suite is reported as skipped, except in CI, where it fails. */
export function describeBrowser(title: string, suite: () => void): void {
  if (!executablePath && !process.env.CI) {
    describe.skip(`${title} (no chromium on PATH)`, suite);
    return;
  }
  describe(title, () => {
    beforeAll(async () => {
      if (!executablePath) throw new Error("CI must have chromium on PATH.");
      browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    });
    afterAll(() => browser?.close());
    suite();
  });
}

/** Opens a file offline. The test fails if the page asks for anything else, logs an error or opens a dialog. */
export async function openFile(path: string, hash = "", options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ offline: true, ...options });
  const { href } = pathToFileURL(path);
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on("request", (request) => request.url() === href || faults.push(`request: ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${href}#${hash}`);
  await page.locator("h1").waitFor();
  return page;
}
