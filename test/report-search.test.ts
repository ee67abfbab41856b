import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { describeBrowser, openFile } from "./support/browser.ts";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

/** Tasks in everyday words, each with its skill. Model-labelled, from the skills' names alone. */
const TASKS: Record<string, Record<string, string>> = {
  "wshobson-agents": {
    "my postgres query is really slow": "sql-optimization-patterns",
    "add login with google to my app": "auth-implementation-patterns",
    "cut our aws bill": "cost-optimization",
    "move our old angularjs app to angular": "angular-migration",
    "review this pull request": "code-review-excellence",
    "how big is the market for my startup": "market-sizing-analysis",
    "keep api keys out of our ci": "secrets-management",
    "write release notes from my commits": "changelog-automation",
    "build a chatbot that answers from our docs": "rag-implementation",
    "check my smart contract for bugs": "solidity-security",
    "find the commit that broke the build": "git-advanced-workflows",
    "make my spark jobs faster": "spark-optimization",
    "write up last night's outage": "postmortem-writing",
  },
  superpowers: {
    "this test fails and I don't know why": "systematic-debugging",
    "I have an idea for a feature, help me think it through": "brainstorming",
    "I'm done with this branch, what now": "finishing-a-development-branch",
    "the reviewer left comments on my code": "receiving-code-review",
  },
};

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
    const dirs: Record<string, string> = {};
    beforeAll(() => {
      for (const corpus of Object.keys(TASKS)) dirs[corpus] = buildWithReport(corpusPath(corpus));
    });

    it.each(Object.keys(TASKS))("offers the skill for each task, and agrees with the commands: %s", async (corpus) => {
      const page = await openFile(join(dirs[corpus], "report.html"));
      for (const [task, skill] of Object.entries(TASKS[corpus])) {
        const ids = (await ask(page, dirs[corpus], task)).map(([id]) => id);
        const loaded = resolved(dirs[corpus], task).map(([id]) => id);
        expect(loaded, task).toEqual(expect.arrayContaining(ids));
        const offered = await page.locator(".preview tbody tr:first-child a, .next-best a").allTextContents();
        expect(offered.length, task).toBeLessThanOrEqual(5);
        expect.soft(offered, task).toContain(skill);
      }
    });

    it("says that a match is weak where the skill has the task's words only in its text", async () => {
      const dir = dirs["wshobson-agents"];
      const page = await openFile(join(dir, "report.html"));
      const weak = page.getByText("A weak match");
      for (const task of ["test my web app", "make this page work on phones"]) {
        await ask(page, dir, task);
        expect(await weak.count(), task).toBe(1);
      }
      await ask(page, dir, "review this pull request");
      expect(await weak.count()).toBe(0);
    });
  });
});
