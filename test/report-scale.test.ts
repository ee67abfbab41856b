import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import { expect, it } from "vitest";
import { writeReport } from "../packages/report/src/html/write-report.ts";
import { describeBrowser, openFile } from "./support/browser.ts";
import { skill, tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT } from "./support/run.ts";

const SKILLS = 2500;
const SECTIONS = 7;
const MOST_ELEMENTS = 2000;

/** Compiled in memory, since writing the other 80,000 files of such a build would take most of the time. */
async function largeReport(): Promise<string> {
  const files: Record<string, string> = {
    "skillpress.yaml": 'name: "@big"\nbudgets: {section: 40}\n',
    "hub/SKILL.md": skill("hub"),
  };
  for (let n = 0; n < SKILLS; n++) {
    const parts = Array.from({ length: SECTIONS }, (_, part) => `## Part ${part}\n\nStir it. Add spice${n}x${part}.\n`);
    const body = `See [this](gone.md).\n\n${parts.join("\n")}`;
    files[`s${n}/SKILL.md`] = skill(`s${n}`, { body, frontmatter: "metadata:\n  requires: hub" });
  }
  const { manifest, artifacts, diagnostics, summary } = await compile({ files, workers: 0 });
  if (!manifest) throw new Error(diagnostics[0]?.message);
  const budgets = { index: 8000, summary: 40, core: 200, section: 40, skill: 5000 };
  const assets = JSON.parse(readFileSync(join(PROJECT_ROOT, "lib", "report-page.json"), "utf8"));
  const readSource = (path: string): Buffer => Buffer.from(files[path] ?? "");
  const indexTokens = summary.index_tokens;
  const read = (path: string) => artifacts.get(path)?.content;
  return writeReport({ manifest, read, diagnostics, budgets, indexTokens, readSource }, assets);
}

describeBrowser("report.html with 20,000 atoms", () => {
  it("stays small in every view, and reaches every atom, edge and finding", async () => {
    const html = await largeReport();
    expect(html.length).toBeLessThan(3_000_000);
    const page = await openFile(join(tempRepo({ "report.html": html }), "report.html"));
    const shows = async (text: string): Promise<void> => {
      await page.getByText(text).first().waitFor();
      expect(await page.locator("*").count()).toBeLessThan(MOST_ELEMENTS);
    };
    await shows("in 20,001 atoms");
    await page.getByRole("link", { name: "Diagnostics" }).click();
    await shows("1–25 of 2,500");
    await page.getByRole("link", { name: "Atoms" }).click();
    await shows("1–50 of 20,001");

    await page.getByLabel("Order").selectOption("edges");
    await page.getByRole("row").nth(1).getByRole("link", { name: "hub" }).click();
    await shows("2,492 more neighbours not drawn");
    await page.getByRole("region", { name: "Edges in" }).getByRole("button", { name: "Next" }).click();
    await shows("11–20 of 2,500");

    await page.getByRole("searchbox").fill("spice2499x6");
    await shows("2 atoms");
    await page.getByRole("link", { name: "Part 6" }).click();
    await page.getByRole("region", { name: "full" }).getByText("spice2499x6").waitFor();
  });
});
