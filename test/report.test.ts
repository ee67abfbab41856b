import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, it } from "vitest";
import { describeBrowser, openFile } from "./support/browser.ts";
import { examplePath } from "./support/corpora.ts";
import { skill, tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

const MARKUP = `</script></title><script>alert(1)</script><img src=x onerror=alert(2)><b id="planted">&amp;</b><!--`;

function kitchen(): string {
  const root = tempRepo();
  cpSync(examplePath("typed"), root, { recursive: true, filter: (path) => !path.endsWith("dist") });
  return root;
}

const reportOf = (root: string): string => join(root, "dist", "report.html");
const heading = (page: Page, name: string) => page.getByRole("heading", { level: 1, name }).waitFor();
const focused = (page: Page) => page.locator(":focus").textContent();

async function tabTo(page: Page, text: string): Promise<void> {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    if ((await focused(page))?.startsWith(text)) return;
  }
  throw new Error(`Tab never reaches "${text}".`);
}

describe("report.html as an artifact", () => {
  it("is checksummed, the same from any folder, and removed by a build without the flag", () => {
    const [root, elsewhere] = [kitchen(), kitchen()];
    expect(skillpress(["build", "--report"], { cwd: root }).stdout).toContain(join("dist", "report.html"));
    skillpress(["build", "--report", "--parser", "remark"], { cwd: elsewhere, env: { TZ: "Asia/Tokyo" } });
    const [hash, again] = [root, elsewhere].map((folder) =>
      createHash("sha256")
        .update(readFileSync(reportOf(folder)))
        .digest("hex"),
    );
    expect(again).toBe(hash);
    expect(readFileSync(join(root, "dist", "SHA256SUMS"), "utf8")).toContain(`${hash}  report.html\n`);

    expect(skillpressJson(["build"], { cwd: root }).json.files.removed).toBe(1);
    expect(existsSync(reportOf(root))).toBe(false);
  });

  it("changes nothing in a release", () => {
    const root = kitchen();
    const [withReport, without] = [["--report"], []].map((flags) => {
      skillpress(["build", ...flags], { cwd: root });
      const out = join(tempRepo(), "release");
      expect(skillpress(["pack", "--out", out], { cwd: root }).status).toBe(0);
      return readFileSync(join(out, "SHA256SUMS"), "utf8");
    });
    expect(withReport).toContain(".tar.gz");
    expect(withReport).toBe(without);
  });

  it("credits its libraries, in itself and in the package", () => {
    const root = tempRepo({ "a/SKILL.md": skill("a") });
    skillpress(["build", "--report"], { cwd: root });
    for (const path of [reportOf(root), join(PROJECT_ROOT, "lib", "THIRD-PARTY-NOTICES.txt")]) {
      const credited = readFileSync(path, "utf8").match(/^\S+(?= \d+\.\d+\.\d+ \()/gm);
      expect(credited).toEqual(expect.arrayContaining(["@dagrejs/dagre", "d3-hierarchy", "preact"]));
    }
  });
});

describeBrowser("report.html in Chromium", () => {
  const SCOPE = "@kitchen/scope-weeknight-dinner";
  let root: string;
  let corpusTokens: number;
  beforeAll(() => {
    root = kitchen();
    corpusTokens = skillpressJson(["build", "--report"], { cwd: root }).json.summary.corpus_tokens;
  });

  it("accounts for every token of the build, and opens a tile", async () => {
    const page = await openFile(reportOf(root));
    const cells = await page.locator("tbody td:nth-child(3)").allTextContents();
    expect(cells.reduce((total, cell) => total + Number(cell.replaceAll(",", "")), 0)).toBe(corpusTokens);
    await page.locator(".tile", { hasText: "scope-weeknight-dinner" }).click();
    await heading(page, "scope-weeknight-dinner");
  });

  it("shows the three projections side by side, with the contract and the graph", async () => {
    const page = await openFile(reportOf(root), `atom?id=${SCOPE}`);
    await page.locator("pre", { hasText: "Braises" }).first().waitFor();
    const tops = new Set<number | undefined>();
    for (const level of ["summary", "core", "full"]) {
      const pane = page.getByRole("region", { name: level }).locator("pre");
      expect(await pane.textContent()).toBe(readFileSync(join(root, "dist", SCOPE, "chunks", `${level}.md`), "utf8"));
      tops.add((await pane.boundingBox())?.y);
    }
    expect(tops.size).toBe(1);
    expect(await page.getByRole("region", { name: "Contract" }).locator("li").allTextContents()).toEqual([
      "must include rule-measure-doneness",
      "when leftovers:yes store-leftovers",
    ]);
    // Needed by something that the scope needs.
    await page.locator(".node", { hasText: "constraint-two-hours" }).click();
    await heading(page, "constraint-two-hours");
    expect(await page.getByRole("region", { name: "Edges in" }).textContent()).toContain(
      "store-leftovers requires → this",
    );
  });

  it("works by keyboard alone, and goes back", async () => {
    const page = await openFile(reportOf(root));
    await tabTo(page, "technique");
    await page.keyboard.press("Enter");
    await heading(page, "technique");
    await page.keyboard.type("/OVERNIGHT braises");
    await heading(page, "OVERNIGHT braises");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await heading(page, "scope-weeknight-dinner");
    await tabTo(page, "store-leftovers");
    await page.keyboard.press("Enter");
    await heading(page, "store-leftovers");
    await page.goBack();
    await page.goBack();
    await heading(page, "OVERNIGHT braises");
    expect(await page.getByRole("searchbox").inputValue()).toBe("OVERNIGHT braises");
    await page.goBack();
    await heading(page, "technique");
  });

  it("follows the colour scheme, and fits a narrow window", async () => {
    const page = await openFile(reportOf(root), "", { viewport: { width: 340, height: 700 } });
    const red = (): Promise<number> =>
      page.evaluate("Number(/\\d+/.exec(getComputedStyle(document.documentElement).backgroundColor))");
    expect(await red()).toBeGreaterThan(200);
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await red()).toBeLessThan(50);
    const views = { "atoms?q=e": "match", [`atom?id=${SCOPE}`]: "scope", diagnostics: "Diagnostics", tokens: "Where" };
    for (const [hash, title] of Object.entries(views)) {
      await page.evaluate(`location.hash = "${hash}"`);
      await heading(page, title);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(340);
    }
  });

  it("marks what is over budget, and filters diagnostics", async () => {
    const repo = tempRepo({
      "long/SKILL.md": skill("long", { body: "Stir the pot. ".repeat(1500) }),
      "linked/SKILL.md": skill("linked", { body: "See [this](gone.md).\n" }),
      "folder/SKILL.md": skill("other-name"),
    });
    skillpress(["build", "--report"], { cwd: repo });
    const page = await openFile(reportOf(repo));
    await page.getByRole("link", { name: "1 of 3 skills over" }).click();
    expect(await page.locator(".results tbody tr").first().textContent()).toMatch(/^long skill [\d,]+ over budget/);
    await page.getByRole("link", { name: "Diagnostics" }).click();
    await page.getByLabel("Rule").selectOption("link/missing-file");
    await page.getByText("1 finding", { exact: true }).waitFor();
    await page.getByRole("link", { name: "linked/SKILL.md:6" }).click();
    await heading(page, "linked");
    expect(await page.locator("mark").textContent()).toBe("See [this](gone.md).");
  });

  it("shows markup as text, wherever it is", async () => {
    const quoted = JSON.stringify(MARKUP);
    const edges = `relationships: [{label: ${quoted}, target: "@shop/other"}]`;
    const repo = tempRepo({
      "skillpress.yaml": 'name: "@shop"\nbudgets: {section: 5}\n',
      "other/SKILL.md": skill("other"),
      "marked/SKILL.md": `---\nname: ${quoted}\ndescription: ${quoted}\n---\n\n## ${MARKUP}\n\n${MARKUP}\n`,
      "typed.md": `---\nid: "@shop/typed"\nkind: term\ndomain: ${quoted}\ndescription: ${quoted}\nmeaning: x\n${edges}\n---\n`,
      "bad-id.md": `---\nid: ${JSON.stringify(`@shop/${MARKUP}`)}\nkind: term\ndescription: x\nmeaning: x\n---\n`,
    });
    expect(skillpress(["build", "--report", "--keep-going"], { cwd: repo }).status).toBe(1);
    const page = await openFile(reportOf(repo));
    const encoded = encodeURIComponent(MARKUP);
    for (const [hash, selector] of [
      ["tokens", ".tile"],
      ["atoms", ".clipped"],
      [`atoms?q=${encoded}`, "h1"],
      ["atom?id=@shop/marked", "pre"],
      ["atom?id=@shop/typed", ".label"],
      [`atom?id=${encoded}`, "code"],
      ["diagnostics?severity=error", ".findings"],
    ] as const) {
      await page.evaluate(`location.hash = "${hash}"`);
      await page.locator(selector, { hasText: "<script>alert(1)</script>" }).first().waitFor();
      expect(await page.locator("img, #planted, #app script, a[href]:not([href^='#'])").count()).toBe(0);
    }
  });

  it("draws a mutual edge once", async () => {
    const repo = tempRepo({
      "a/SKILL.md": skill("a", { body: "See [b](../b/SKILL.md).\n" }),
      "b/SKILL.md": skill("b", { body: "See [a](../a/SKILL.md).\n" }),
    });
    skillpress(["build", "--report"], { cwd: repo });
    const page = await openFile(reportOf(repo), "atom?id=@repo/a");
    expect(await page.locator(".label").allTextContents()).toEqual(["↔ see-also"]);
  });

  it("explains a build with no atoms", async () => {
    const repo = tempRepo();
    skillpress(["build", "--report"], { cwd: repo });
    const page = await openFile(reportOf(repo));
    await page.getByRole("link", { name: "diagnostics", exact: true }).click();
    expect(await page.locator(".findings").textContent()).toContain("input/no-sources");
  });

  it("has a policy that stops any script but its own", async () => {
    const page = await openFile(reportOf(root));
    page.removeAllListeners("console");
    const attempt = "document.body.insertAdjacentHTML('beforeend', '<b>x</b>')";
    await expect(page.evaluate(attempt)).rejects.toThrow("TrustedHTML");
    const policy = await page.locator("meta[http-equiv]").getAttribute("content");
    expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+';/);
  });
});
