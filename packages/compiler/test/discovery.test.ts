import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { skill, tempRepo } from "../../../test/support/repo.ts";
import { deploy, read, SKILL } from "./support/read-files.ts";

const skills = (...folders) => Object.fromEntries(folders.map((at) => [`${at}/SKILL.md`, skill(at.split("/").at(-1))]));
const texts = (...paths) => Object.fromEntries(paths.map((path) => [path, `# Page\n\nAbout ${path}.\n`]));

describe("what is compiled", () => {
  it("follows nested .gitignore files, the nearest deciding", async () => {
    const { ids } = await read({
      ".gitignore": "\ufeffbuild/\r\n/top\r\n",
      "x/.gitignore": "!build/\nlocal\n",
      ...skills("build/a", "top", "x/top", "x/build/kept", "x/local", "local"),
    });
    expect(ids).toEqual(["@k/kept", "@k/local", "@k/top"]);
  });

  it.each(["[z-a]", "a[", "\\", "a\\", "(", "***", "!", "[[:alpha:]", "[\\]"])(
    "survives the pattern %s",
    async (line) => {
      const { ok } = await read({ ".gitignore": `${line}\n`, ...skills("b") });
      expect(ok).toBe(true);
    },
  );

  it("skips packages and earlier output, but not dot-folders", async () => {
    const { ids } = await read({
      ...skills("node_modules/a", ".git/b", ".primes/c", "old/sources/d", "release/e"),
      ...skills(".claude/skills/f", ".agents/skills/g", ".github/skills/h"),
      ...texts("old/_index.xml", "release/SHA256SUMS", "release/pack.yaml"),
    });
    expect(ids).toEqual(["@k/f", "@k/g", "@k/h"]);
  });

  it("leaves out a draft with its files and their faults", async () => {
    const { sources, places } = await read({
      ...skills("a"),
      [SKILL]: deploy("draft: true"),
      "deploy/notes.md": Buffer.from("café", "latin1"),
    });
    expect([sources, places]).toEqual([["a/SKILL.md"], []]);
  });

  it("gives a nested skill its own files", async () => {
    const { atoms } = await read({ ...skills("outer", "outer/inner"), ...texts("outer/inner/page.md") });
    expect(atoms.find(({ role }) => role === "document")?.parent).toBe("@k/inner");
    expect(atoms.find(({ id }) => id === "@k/inner")?.parent).toBeUndefined();
  });

  it("finds agents and commands only where hosts look", async () => {
    const { roles } = await read({
      ...skills("p/skills/a"),
      "p/.claude-plugin/plugin.json": '{"name": "p"}',
      ...texts("p/agents/b.md", "p/commands/git/c.md", ".claude/agents/d.md", ".github/e.agent.md"),
      ...texts("p/agents/README.md", "docs/agents/f.md", "p/skills/a/agents/g.md", "p/skills/a/README.md"),
    });
    expect(roles).toEqual({
      "p/skills/a/SKILL.md": "skill",
      "p/skills/a/agents/g.md": "document",
      "p/agents/b.md": "agent",
      "p/commands/git/c.md": "command",
      ".claude/agents/d.md": "agent",
      ".github/e.agent.md": "agent",
    });
  });

  it("compiles all the Markdown of a root with no skills", async () => {
    expect((await read(texts("README.md", "docs/a.md"))).roles).toEqual({
      "README.md": "document",
      "docs/a.md": "document",
    });
  });

  it("obeys include and exclude", async () => {
    const { roles } = await read({
      "skillpress.yaml": "include: [docs/]\nexclude: [fixtures/, docs/old.md]\n",
      ...skills("a", "fixtures/b"),
      ...texts("docs/new.md", "docs/old.md", "other.md"),
    });
    expect(roles).toEqual({ "a/SKILL.md": "skill", "docs/new.md": "document" });
  });
});

describe("sources/", () => {
  it("holds a skill's folder, its licences and what it cites", async () => {
    const { sources } = await read({
      [SKILL]: deploy(undefined, "See [the guide](../docs/guide.md) and `tools/ship.sh`.\n"),
      ...texts("LICENSE", "deploy/data.csv", "docs/guide.md", "docs/other.md", "tools/ship.sh"),
    });
    expect(sources).toEqual(["LICENSE", SKILL, "deploy/data.csv", "docs/guide.md", "tools/ship.sh"]);
  });

  it("leaves our own package out of a skill at the root", async () => {
    const { sources } = await read({ "SKILL.md": deploy(), ...texts("data.tgz", "skillpress-0.1.0.tgz") });
    expect(sources).toEqual(["SKILL.md", "data.tgz"]);
  });

  it("never holds secrets or ignored files, even cited ones", async () => {
    const { sources } = await read({
      [SKILL]: deploy(undefined, "[a](.env) [b](tls.pem) [c](local.json) [d](../.env.production)\n"),
      ".gitignore": "local.json",
      "deploy/tls.pem": `-----BEGIN RSA PRIVATE KEY-----\n${"A".repeat(64)}\n`,
      ...texts("deploy/.env", ".env.production", "deploy/id_rsa", "deploy/local.json"),
    });
    expect(sources).toEqual([SKILL]);
  });
});

describe.skipIf(process.platform === "win32")("on a real folder", () => {
  function linked(files, links) {
    const root = tempRepo(files);
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(root, link));
    return read(root);
  }

  it("keeps the executable bit", async () => {
    const root = tempRepo({ ...skills("a"), "a/run.sh": "ls\n" });
    chmodSync(join(root, "a/run.sh"), 0o755);
    const { artifacts } = await read(root);
    expect(artifacts.get("sources/a/run.sh")?.executable).toBe(true);
    expect(artifacts.get("sources/a/SKILL.md")?.executable).toBeFalsy();
  });

  it("compiles a linked skill once, at its real path", async () => {
    const { roles, places } = await linked(
      { ...skills("skills/a"), ".claude/x": "" },
      { ".claude/skills": "../skills" },
    );
    expect([roles, places]).toEqual([{ "skills/a/SKILL.md": "skill" }, []]);
  });

  it("follows links to files and folders inside the root", async () => {
    const { text, places } = await linked(
      { ...skills("a"), "common/x.txt": "x" },
      { "a/file.txt": "../common/x.txt", "a/folder": "../common", "a/chain.txt": "file.txt" },
    );
    expect(["file.txt", "folder/x.txt", "chain.txt"].map((path) => text(`sources/a/${path}`))).toEqual(["x", "x", "x"]);
    expect(places).toEqual([]);
  });

  it.each([
    ["nothing", () => "gone"],
    ["loop", () => "link"],
    ["loop", () => ".."],
    ["out of the root", () => tempRepo(skills("b"))],
    ["left out", () => "../.env"],
  ])("skips a link with a warning that says '%s'", async (cause, target) => {
    const { sources, places, said } = await linked({ ...skills("a"), ".env": "A=1" }, { "a/link": target() });
    expect([sources, places]).toEqual([["a/SKILL.md"], ["warning input/symlink-skipped a/link:1"]]);
    expect(said).toContain(cause);
  });

  it("ends when two folders link to each other", async () => {
    const { ids } = await linked(skills("a", "b"), { "a/b": "../b", "b/a": "../a" });
    expect(ids).toEqual(["@k/a", "@k/b"]);
  });
});
