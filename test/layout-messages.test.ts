import { rmSync } from "node:fs";
import { join } from "node:path";
import { LAYOUTS } from "@skillpress/model/layout";
import { expect, test } from "vitest";
import { config } from "./support/installed.ts";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const KEEP = "put `layout: packed` in skillpress.yaml";

function repo(settings = "", more: Files = {}) {
  const cwd = tempRepo({ ...config("@kitchen", settings), "skills/soup/SKILL.md": skill("soup"), ...more });
  const said = (...args: string[]): string => {
    const { stdout, stderr } = skillpress(args, { cwd });
    return stdout + stderr;
  };
  return { cwd, said };
}

test("says how to keep a layout that the configuration does not, and when a build changes it", () => {
  const { cwd, said } = repo();
  expect(said("build")).not.toContain("layout");
  expect(said("convert", "--layout", "packed", "--out", tempRepo())).not.toContain(KEEP);
  expect(said("convert", "--layout", "packed")).toContain(KEEP);
  expect(said("build")).toContain(`from packed to prime, the default. To keep it packed, ${KEEP}`);
  expect(said("build")).not.toContain("layout");
  expect(said("build", "--layout", "packed")).toMatch(/from prime to packed\.\n.*`layout: packed`/);
  writeFiles(cwd, config("@kitchen", "layout: packed\n"));
  expect(said("build", "--layout", "packed")).not.toContain("layout");
  expect(said("convert", "--layout", "prime")).toContain("put `layout: prime`");
  expect(said("convert", "--layout", "packed")).not.toContain(KEEP);
});

test("init counts no error that it mends, and every other", () => {
  const warnings = (settings: string, ...args: string[]): string =>
    JSON.stringify(skillpressJson(["init", ...args], { cwd: repo(settings).cwd }).json.warnings);
  expect(warnings("layout: pakced\n", "--layout", "packed")).not.toContain("-fails");
  expect(warnings("layout: pakced\n")).toContain("The build has 1 error");
  expect(warnings("layout: pakced\nparser: nope\n", "--layout", "packed")).toContain("The build has 1 error");
});

test.each(LAYOUTS)("show gives the text of every href in a %s build", (layout) => {
  const { cwd, said } = repo(`layout: ${layout}\nbudgets:\n  index: 400\n`, {
    "skills/soup/references/empty.md": "",
    ...Object.fromEntries([..."abcdefgh"].map((name) => [`skills/${name}/SKILL.md`, skill(name)])),
  });
  said("build");
  const files = readTree(join(cwd, "dist"));
  const hrefs = new Set(["_index.xml"]);
  for (const href of hrefs) {
    const [path = "", first, last] = href.split(/#L|-L(?=\d)/);
    const lines = (files[path] as string).split(/(?<=\n)/);
    const text = (first ? lines.slice(Number(first) - 1, Number(last)) : lines).join("");
    const { results } = skillpressJson(["show", href], { cwd }).json;
    if (first || path.endsWith(".xml")) expect(results[0].text).toBe(text);
    let source = "";
    for (const [, name, value = ""] of text.matchAll(/ (href|source)="([^"]*)"/g)) {
      if (name === "source") source = value;
      else hrefs.add(value.startsWith("#") ? source + value : value);
    }
  }
  expect([...hrefs].some((href) => href.startsWith("index/"))).toBe(true);
  expect(hrefs.has("sources/skills/soup/references/empty.md#L1-L1")).toBe(layout === "packed");
  expect(said("show", "sources/_index.xml")).toContain("has no atom or file");
});

test("a packed build without its manifest, or whose first writing was cut short, is called that", () => {
  const { cwd, said } = repo("layout: packed\n");
  said("build");
  rmSync(join(cwd, "dist/manifest.json"));
  expect(said("search", "soup")).toContain("manifest.json is missing");
  rmSync(join(cwd, "dist/SHA256SUMS"));
  writeFiles(cwd, { "dist/.skillpress-journal": "" });
  for (const args of [["verify"], ["search", "soup"]]) expect(said(...args)).toContain("cut short");
});
