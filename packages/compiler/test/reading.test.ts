import { describe, expect, it } from "vitest";
import { deploy, read, SKILL } from "./support/read-files.ts";

describe("encodings", () => {
  const clean = deploy("description: >\n  Ships the café\n  app, 部署.", "# Deploy\n\n```sh\nship\n```\n");
  const utf16 = () => Buffer.from(`\ufeff${clean}`, "utf16le");

  it.each([
    ["CRLF", clean.replaceAll("\n", "\r\n"), []],
    ["CR", clean.replaceAll("\n", "\r"), []],
    ["a BOM", `\ufeff${clean}`, ["input/byte-order-mark"]],
    ["UTF-16LE", utf16(), ["input/utf-16"]],
    ["UTF-16BE", utf16().swap16(), ["input/utf-16"]],
  ])("reads %s as the clean file", async (_, content, rules) => {
    const [wanted, got] = [await read({ [SKILL]: clean }), await read({ [SKILL]: content })];
    expect(got.places).toEqual(rules.map((rule) => `warning ${rule} ${SKILL}:1`));
    expect(got.atoms.map(({ q, ...atom }) => atom)).toEqual(wanted.atoms.map(({ q, ...atom }) => atom));
    for (const path of Object.values(wanted.atoms[0].projection)) expect(got.text(path)).toBe(wanted.text(path));
  });

  it("names the line and the byte that is not UTF-8", async () => {
    const { ok, places, said } = await read({ [SKILL]: Buffer.from(deploy(undefined, "One\ncafé\n"), "latin1") });
    expect([ok, places]).toEqual([false, [`error input/invalid-encoding ${SKILL}:7`]]);
    expect(said).toMatch(/0xE9.*Save it as UTF-8/);
  });

  it("does not judge the bytes of files that it does not compile", async () => {
    const legacy = Buffer.from("café", "latin1");
    const { places } = await read({ [SKILL]: deploy(), "notes.md": legacy, "deploy/data.csv": legacy });
    expect(places).toEqual([]);
  });
});

describe("values", () => {
  it.each(["Use when: deploying", "`ship` the app", "@team deploys"])("reads %s as typed", async (typed) => {
    const { atoms, places, said } = await read({ [SKILL]: deploy(`description: ${typed}`) });
    expect(atoms[0].description).toBe(typed);
    expect(places).toEqual([`warning frontmatter/unquoted-value ${SKILL}:3`]);
    expect(said).toContain("quotes");
  });

  it("shows what hosts drop at a #", async () => {
    const { atoms, places, said } = await read({ [SKILL]: deploy("description: Fix PR #12 fast") });
    expect(atoms[0].description).toBe("Fix PR #12 fast");
    expect(places).toEqual([`warning frontmatter/comment-in-value ${SKILL}:3`]);
    expect(said).toContain('drop "#12 fast"');
  });

  it.each(["[file] [mode]", "[file]"])("keeps the argument hint %s", async (hint) => {
    const { ok, full } = await read({ [SKILL]: deploy(`description: Ships.\nargument-hint: ${hint}`) });
    expect(ok).toBe(true);
    expect(full()).toContain(hint);
  });

  it("keeps numbers as typed", async () => {
    const { atoms, places } = await read({
      "2048/SKILL.md": "---\nname: 2048\ndescription: Plays.\nversion: 1.10\n---\n",
    });
    expect(atoms).toMatchObject([{ id: "@k/2048", version: "1.10" }]);
    expect(places).toEqual([]);
  });

  it.each([">", "|", ">-", "|+", ""])("puts a description in the style '%s' on one line", async (style) => {
    const { atoms, text, places } = await read({ [SKILL]: deploy(`description: ${style}\n  Ships the\n  app.`) });
    expect([atoms[0].description, places]).toEqual(["Ships the app.", []]);
    expect(text("_index.xml")).toContain("Ships the app.");
  });

  it("refuses an agent whose YAML is broken", async () => {
    const path = ".claude/agents/review.md";
    const { ok, places, said } = await read({ [path]: "---\nname: review\nname: other\ntools: Read\n---\nReview.\n" });
    expect([ok, places[0]]).toEqual([false, `error frontmatter/invalid-yaml ${path}:3`]);
    expect(said).toContain("every tool");
  });
});

describe("names and links", () => {
  it("compiles skill.md, with a warning", async () => {
    const { ids, places, said } = await read({ "deploy/skill.md": deploy() });
    expect([ids, places]).toEqual([["@k/deploy"], ["warning skill/file-name-case deploy/skill.md:1"]]);
    expect(said).toContain("Rename it to SKILL.md");
  });

  it("warns of a name that differs from the folder", async () => {
    const { ids, places } = await read({ "ship/SKILL.md": deploy() });
    expect([ids, places]).toEqual([["@k/ship"], ["warning skill/name-mismatch ship/SKILL.md:2"]]);
  });

  const citing = (body) => read({ [SKILL]: deploy(undefined, body), "deploy/references/forms.md": "# Filling in\n" });

  it.each([
    ["[x](references/FORMS.md)", "wrong-case", "references/forms.md"],
    ["[x](references/form.md)", "missing-file", 'Did you mean "references/forms.md"'],
    ["Read `references/form.md`.", "missing-file", 'Did you mean "references/forms.md"'],
    ["[x](references/forms.md#filing-in)", "missing-anchor", "filling-in"],
  ])("warns of %s", async (body, rule, suggestion) => {
    const { ok, places, said } = await citing(body);
    expect([ok, places]).toEqual([true, [`warning link/${rule} ${SKILL}:6`]]);
    expect(said).toContain(suggestion);
  });

  it.each([
    "```md\n[x](gone.md) `references/gone.md`\n```",
    "    [x](gone.md)",
    "`references/<topic>.md`, `references/*.md` and `references/{name}.md`",
    "[text](url) and [x](path/to/file.md)",
  ])("finds no link in %j", async (body) => {
    expect((await citing(`Text.\n\n${body}\n`)).places).toEqual([]);
  });
});
