import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { builtRepo, packedRepo } from "./support/release.ts";
import { type Files, skill } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const PROSE = "Stir the pot slowly and taste it often. ".repeat(70);
const soup = (heading: string, declaration = "{requires: [stock]}"): string =>
  skill("soup", {
    body: `# Soup\n\n## Start\n\n${PROSE}\n\n## ${heading}\n<!-- atom: ${declaration} -->\n\n${PROSE}\n`,
  });
const card = (anchor: string): string =>
  `---\nindex:\n  - anchor: ${anchor}\n    what: Salting.\n---\n\n# Tips\n\n## Salt\n[ref: #${anchor}]\n\nSalt late.\n`;
const BASE: Files = {
  "skills/soup/SKILL.md": soup("Finish"),
  "skills/soup/scripts/stir.sh": "echo stir\n",
  "skills/soup/references/tips.md": card("salt"),
  "skills/stock/SKILL.md": skill("stock", { frontmatter: "version: 1.0.0" }),
  "terms/simmer.md": "---\nid: simmer\nkind: term\ndefinition: Just below the boil.\n---\n",
};

let old: { root: string; release: string };
const built = (edits: Files): string => join(builtRepo({ ...BASE, ...edits }), "dist");
const diffTo = (edits: Files) => skillpressJson(["diff", old.release, built(edits)]).json;
const config = (version: string, more = ""): Files => ({
  "skillpress.yaml": `name: "@kitchen"\nversion: ${version}\n${more}`,
});

beforeAll(() => {
  old = packedRepo(BASE);
});

describe("diff", () => {
  test("versions alone are no change", () => {
    const diff = diffTo({
      ...config("1.0.1"),
      "skills/stock/SKILL.md": skill("stock", { frontmatter: "version: 1.0.1" }),
    });
    expect(diff).toMatchObject({ bump: "none", atoms: { changed: [] }, files: [], version: { sufficient: true } });
  });

  test("renaming a heading that declares an edge is an edit", () => {
    const diff = diffTo({ "skills/soup/SKILL.md": soup("Serve") });
    expect(diff).toMatchObject({ bump: "patch", atoms: { added: [], removed: [] }, edges: { added: [], removed: [] } });
    expect(diff.atoms.changed).toContainEqual(expect.objectContaining({ old_id: "@kitchen/soup--finish" }));
  });

  test.each<[string, string, Files]>([
    [
      "a new edge",
      "minor",
      { "skills/soup/SKILL.md": soup("Finish", '{requires: [stock], related: ["@kitchen/simmer"]}') },
    ],
    ["a new link", "patch", { "skills/stock/SKILL.md": skill("stock", { body: "See [soup](../soup/SKILL.md).\n" }) }],
    ["a renamed card anchor", "major", { "skills/soup/references/tips.md": card("season") }],
    [
      "a renamed explicit id",
      "major",
      { "terms/simmer.md": String(BASE["terms/simmer.md"]).replace("simmer", "poach") },
    ],
  ])("%s is %s", (_, bump, edits) => {
    expect(diffTo(edits).bump).toBe(bump);
  });

  test("lists scripts and dependencies", () => {
    expect(
      diffTo({
        "skills/soup/scripts/stir.sh": "echo whisk\n",
        ...config("1.0.1", 'dependencies: {"@pantry": ^1.0.0}'),
      }),
    ).toMatchObject({
      bump: "patch",
      files: [{ path: "skills/soup/scripts/stir.sh", change: "changed" }],
      dependencies: [{ name: "@pantry", old: null, new: "^1.0.0" }],
    });
  });

  test("fails only when asked to check the version, and still prints", () => {
    const args = ["diff", join(old.root, "dist"), built({ ...config("1.0.1"), "skills/pie/SKILL.md": skill("pie") })];
    expect(skillpress(args)).toMatchObject({ status: 0, stdout: expect.stringContaining("+ @kitchen/pie") });
    expect(skillpress([...args, "--check-version", "--format", "markdown"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("| added | `@kitchen/pie` | skill | **minor** |"),
      stderr: expect.stringContaining("Use 1.1.0 or later"),
    });
  });

  test("names the side that it cannot read", () => {
    const cut = join(old.root, "cut.tar.gz");
    writeFileSync(cut, readFileSync(join(old.release, "kitchen-1.0.0.tar.gz")).subarray(0, 500));
    expect(skillpress(["diff", old.release, cut]).stderr).toMatch(/cut\.tar\.gz: .*cut short/);
    expect(skillpress(["diff", old.root, "missing"])).toMatchObject({ status: 2 });
  });
});
