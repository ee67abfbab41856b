import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { describeBrowser, openFile } from "./support/browser.ts";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

function buildWithReport(root: string): string {
  const out = join(tempRepo(), "dist");
  const { status, stderr } = skillpress(["build", root, "--report", "--out", out]);
  expect(status, stderr).toBe(0);
  return out;
}

/** Types a task, holds the ranking to that of `search`, and gives each atom of the preview as [id, level, tokens]. */
async function ask(page: Page, dir: string, task: string): Promise<string[][]> {
  await page.getByRole("searchbox").fill(task);
  await page.getByRole("heading", { level: 1, name: task }).waitFor();
  const ranked = skillpressJson(["search", task, "--dir", dir]).json.results.map(({ id }: { id: string }) => id);
  expect(ranked.length, task).toBeGreaterThan(0);
  expect((await page.locator(".results .path").allTextContents()).slice(0, ranked.length), task).toEqual(ranked);
  return page.evaluate(`[...document.querySelectorAll(".preview tbody tr")].map(({ cells }) =>
    [cells[0].firstChild.title, cells[1].textContent, cells[2].textContent.replaceAll(",", "")])`);
}

function resolved(dir: string, task: string, ...flags: string[]): string[][] {
  const { atoms } = skillpressJson(["resolve", "--query", task, "--dir", dir, ...flags]).json;
  return atoms.map(({ id, level, tokens }: Record<string, unknown>) => [id, level, tokens].map(String));
}

describeBrowser("a task typed into report.html", () => {
  it("shows what resolve loads, with all that it needs, and the cost", async () => {
    const dir = buildWithReport(examplePath("typed"));
    const page = await openFile(join(dir, "report.html"));
    const task = "cooking dinners on a weeknight";
    const shown = await ask(page, dir, task);
    expect(shown.length).toBeGreaterThan(1);
    expect(shown).toEqual(resolved(dir, task));
    const total = shown.reduce((sum, [, , tokens]) => sum + Number(tokens), 0);
    await page.getByText(`${total.toLocaleString("en")} tokens for these, and at most 1,500`).waitFor();
    await page.getByLabel("Budget").selectOption("deep");
    await page.getByText("at most 16,000").waitFor();
    await page.getByRole("searchbox").fill("zzqx");
    await page.getByText("Nothing matches the query.").waitFor();
  });

  describeCorpora("on a real corpus", () => {
    // How often the choice is right is for the benchmark to say. The page must agree with the commands.
    const TASKS = [
      "write up last night's outage",
      "make my spark jobs faster",
      "set up a pipeline on gitlab",
      "build a grafana dashboard for my service",
      "test my web app end to end",
      "take payments with stripe",
      "our bazel builds are slow",
      "write reusable terraform modules",
    ];
    let dir: string;
    beforeAll(() => {
      dir = buildWithReport(corpusPath("wshobson-agents"));
    });

    it("ranks as search does, and chooses the skill that resolve does", async () => {
      const page = await openFile(join(dir, "report.html"));
      for (const task of TASKS) {
        const ids = (await ask(page, dir, task)).map(([id]) => id);
        expect(
          resolved(dir, task).map(([id]) => id),
          task,
        ).toEqual(expect.arrayContaining(ids));
        expect(ids.length, task).toBeGreaterThan(0);
      }
    });
  });
});
