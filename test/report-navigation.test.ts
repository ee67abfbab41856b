import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { describeBrowser, openFile } from "./support/browser.ts";
import { skill, tempRepo } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";

const LONG_NAME = "proofing-enriched-dough-overnight-in-a-cold-and-draughty-kitchen";
const LONG_LABEL = "is what to read before shaping any loaf by hand";

const heading = (page: Page, name: string) => page.getByRole("heading", { level: 1, name }).waitFor();
const scrolled = (page: Page): Promise<number> => page.evaluate("scrollY");

async function visit(page: Page, hash: string, title: string): Promise<void> {
  await page.evaluate(`location.hash = "${hash}"`);
  await heading(page, title);
}

describeBrowser("finding one's way in report.html", () => {
  let report: string;
  beforeAll(() => {
    const files: Record<string, string> = {
      "skillpress.yaml": 'name: "@bakery"\n',
      [`${LONG_NAME}/SKILL.md`]: skill(LONG_NAME, { body: "Fold the dough. ".repeat(200) }),
      "oven/SKILL.md": skill("oven", { body: "Read [heat](heat.md).\n" }),
      "oven/heat.md": `# Heat\n\n${"Warm the stone. ".repeat(400)}\n`,
      "crlf/SKILL.md": `\ufeff${skill("crlf", { body: "First.\n\nSee [it](gone.md).\n" }).replaceAll("\n", "\r\n")}`,
      "typed.md": `---\nid: "@bakery/typed"\nkind: term\ndescription: x\nmeaning: x\nrelationships: [{label: ${LONG_LABEL}, target: "@bakery/${LONG_NAME}"}]\n---\n`,
    };
    for (let n = 0; n < 160; n++) files[`loaf-${n}/SKILL.md`] = skill(`loaf-${n}`);
    const root = tempRepo(files);
    const { status, stderr } = skillpress(["build", "--report"], { cwd: root });
    expect(status, stderr).toBe(0);
    report = join(root, "dist", "report.html");
  });

  it("keeps a list's page and scroll through Back and reload", async () => {
    const page = await openFile(report, "atoms");
    await page.getByRole("button", { name: "Next" }).last().click();
    const link = page.locator(".results a").nth(30);
    await link.scrollIntoViewIfNeeded();
    const [name, top] = [await link.textContent(), await scrolled(page)];
    expect(top).toBeGreaterThan(500);
    await link.click();
    await heading(page, name ?? "");
    expect(await scrolled(page)).toBe(0);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await page.getByText("51–100 of").first().waitFor();
      expect(await scrolled(page)).toBe(top);
    }
    await page.getByLabel("Order").selectOption("full");
    await page.getByText("1–50 of").first().waitFor();
  });

  it("keeps the focus on screen when the keyboard turns a page", async () => {
    const page = await openFile(report, "atoms");
    await page.getByRole("button", { name: "Next" }).last().focus();
    for (const range of ["51–100 of", "101–150 of"]) {
      await page.keyboard.press("Enter");
      await page.getByText(range).first().waitFor();
      const box = await page.locator(":focus").boundingBox();
      expect(box?.y).toBeGreaterThanOrEqual(0);
      expect(box?.y).toBeLessThan(page.viewportSize()?.height ?? 0);
    }
  });

  it("takes an Enter that comes straight after the typing", async () => {
    const page = await openFile(report);
    // In one task, so that no event of the browser's can come between them.
    await page.evaluate(`(async () => {
      const box = document.querySelector("input");
      box.focus();
      box.value = "warm stones";
      box.dispatchEvent(new Event("input"));
      await Promise.resolve();
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    })()`);
    expect(await page.locator(":focus").textContent()).toBe("Heat");
  });

  it("finds part of a name, which the ranking does not", async () => {
    const page = await openFile(report, "atoms?q=draugh");
    expect(await page.locator(".results a").allTextContents()).toEqual([LONG_NAME]);
  });

  it("shows the line of a finding, in the list and where it leads", async () => {
    const page = await openFile(report, "diagnostics?rule=link/missing-file");
    expect(await page.locator(".quote code").allTextContents()).toEqual(["See [it](gone.md)."]);
    await page.getByRole("link", { name: "crlf/SKILL.md:8" }).click();
    expect(await page.locator("mark").textContent()).toBe("See [it](gone.md).");
    expect(await page.getByRole("region", { name: "Source line" }).textContent()).toContain("6First.");
  });

  it("says which figure of a skill counts its documents, and gives the other beside it", async () => {
    const page = await openFile(report);
    const figures = async (): Promise<string[]> => {
      const row = page.locator("tr:has(small)").filter({ has: page.getByRole("link", { name: "oven", exact: true }) });
      const texts = [
        await row.locator("small").textContent(),
        await row.locator("td.number:not(.wide)").first().textContent(),
      ];
      return texts.map((text) => text?.replace(/\D/g, "") ?? "");
    };
    await page.getByText("Tokens, with documents").waitFor();
    const [alone, together] = await figures();
    await visit(page, "atoms?q=oven", "oven");
    await page.getByText("Full, without documents").waitFor();
    expect(await figures()).toEqual([together, alone]);
    expect(Number(together)).toBeGreaterThan(Number(alone));
  });

  it("opens the tile of the smaller shares", async () => {
    const page = await openFile(report);
    const pooled = page.locator(".tile.pooled");
    const count = /^\d+/.exec((await pooled.getAttribute("title")) ?? "")?.[0];
    await pooled.click();
    await heading(page, `${count} smaller`);
    await page.getByText(`1–25 of ${count}`).first().waitFor();
  });

  it("names a tile that is too small for a label, to the pointer and to a screen reader", async () => {
    const page = await openFile(report, "", { viewport: { width: 400, height: 700 } });
    const blank = page.locator(".tile:empty").first();
    const name = (await blank.getAttribute("title")) ?? "";
    expect(name).toMatch(/^.+: [\d,]+ tokens/);
    expect(await page.getByRole("link", { name, exact: true }).count()).toBe(1);
  });

  it("cuts no label", async () => {
    const page = await openFile(report);
    const overflowing = (): Promise<string[]> =>
      page.evaluate(`[...document.querySelectorAll(".tile, .tile *, .node, .node *, .label > *")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
        .map((box) => box.textContent)`);
    await page.locator(".tile", { hasText: LONG_NAME }).waitFor();
    expect(await overflowing()).toEqual([]);
    await visit(page, "atom?id=@bakery/typed", "typed");
    expect(await page.locator(".label").allTextContents()).toEqual([LONG_LABEL]);
    expect(await overflowing()).toEqual([]);
  });

  it("says when an address leads nowhere", async () => {
    const page = await openFile(report, "atomz");
    expect(await page.locator("h1").textContent()).toBe("No such view");
  });

  it("titles each view", async () => {
    const page = await openFile(report);
    const views = {
      "tokens?id=@bakery/oven": "oven",
      atoms: "Atoms",
      "atom?id=@bakery/oven": "oven",
      diagnostics: "Diagnostics",
      atomz: "No such view",
      "tokens?cluster=gone": "No such cluster",
      "tokens?id=@bakery/gone": "No such atom",
    };
    const titles = new Set([await page.title()]);
    for (const [hash, title] of Object.entries(views)) {
      await visit(page, hash, title);
      expect(await page.title()).toContain(title);
      titles.add(await page.title());
    }
    expect(titles.size).toBe(Object.keys(views).length + 1);
  });
});
