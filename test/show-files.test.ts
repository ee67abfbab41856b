import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { Library } from "@skillpress/runtime/library/library";
import { show } from "@skillpress/runtime/show";
import { beforeAll, expect, test } from "vitest";
import { config, install } from "./support/installed.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";

const FILL = "import sys\n\nprint(sys.argv)\n";
const LOGO = Buffer.from("89504e470d0a1a0a0000000d", "hex");
const FILES = {
  ...config("@kit"),
  "skills/pdf/SKILL.md": skill("pdf", { body: "Run `scripts/fill.py`, then [check](../../tools/check.sh).\n" }),
  "skills/pdf/forms.md": "# Forms\n\n## Fields\n\nList them.\n",
  "skills/pdf/scripts/fill.py": FILL,
  "skills/pdf/scripts/fill.ps1": Buffer.from(`\ufeff${FILL.replaceAll("\n", "\r\n")}`, "utf16le"),
  "skills/pdf/scripts/C#.txt": FILL,
  "skills/pdf/assets/logo.png": LOGO,
  "skills/pdf/assets/legacy.csv": Buffer.from("name\ncaf\xe9\n", "latin1"),
  "tools/check.sh": "exit 0\n",
  "private.txt": "private\n",
  "one/.claude-plugin/plugin.json": '{"name": "one"}',
  "one/skills/review/SKILL.md": skill("review", { body: "First.\n" }),
  "one/skills/review/run.sh": "echo one\n",
  "two/.claude-plugin/plugin.json": '{"name": "two"}',
  "two/skills/review/SKILL.md": skill("review", { body: "Second.\n" }),
  "two/skills/review/run.sh": "echo two\n",
};

async function built(): Promise<string> {
  const root = tempRepo(FILES);
  expect((await build({ root })).ok).toBe(true);
  return root;
}

let library: Library;
const textOf = (target: string, shelf = library) => show(shelf, [target], "core")[0]?.text;
function refusal(target: string, shelf = library) {
  try {
    return textOf(target, shelf);
  } catch (error) {
    return error.toJSON();
  }
}

beforeAll(async () => {
  const root = await built();
  await install(root, {
    ...config("@pantry"),
    "skills/knives/SKILL.md": skill("knives"),
    "skills/knives/scripts/hone.sh": "echo hone\necho done\n",
    "skills/pdf/SKILL.md": skill("pdf"),
    "skills/pdf/scripts/fill.py": "theirs\n",
  });
  library = new Library(join(root, "dist"));
});

test.each([
  "skills/pdf/scripts/fill.py",
  "pdf/scripts/fill.py",
  "@kit/pdf/scripts/fill.py",
  "pdf/./scripts/fill.py",
  "PDF\\Scripts\\fill.py",
  "pdf/{baseDir}/scripts/fill.py",
  "pdf/$PLUGIN_ROOT/skills/pdf/scripts/fill.py",
  "pdf/scripts/fill.ps1",
  "pdf/scripts/C#.txt",
])("%s is served, whole or by lines", (target) => {
  expect(textOf(target)).toBe(FILL);
  expect(textOf(`${target}#L2-L3`)).toBe("\nprint(sys.argv)\n");
});

test("a file is shown once, with its source", () => {
  expect(show(library, ["pdf/scripts/fill.py", "skills/pdf/scripts/fill.py"], "full")).toEqual([
    { level: "full", source: { path: "skills/pdf/scripts/fill.py", lines: [1, 3] }, text: FILL },
  ]);
});

test("a skill's path also leads to its documents, and to what it cites outside its folder", () => {
  expect(show(library, ["pdf/forms.md"], "core")).toEqual(show(library, ["skills/pdf/forms.md"], "core"));
  expect(textOf("pdf/Forms.md#fields")).toBe("## Fields\n\nList them.\n");
  expect(textOf("pdf/../../tools/check.sh")).toBe("exit 0\n");
});

test.each([
  "knives/scripts/hone.sh",
  "@pantry/knives/scripts/hone.sh",
  "skills/knives/scripts/hone.sh",
  ".primes/@pantry/compiled/sources/skills/knives/scripts/hone.sh",
])("%s comes from an installed pack", (target) => {
  expect(textOf(`${target}#L2`)).toBe("echo done\n");
});

test("an id tells skills of one name apart", () => {
  expect(textOf("@pantry/pdf/scripts/fill.py")).toBe("theirs\n");
  expect(textOf("@two/review/run.sh")).toBe("echo two\n");
});

test("a binary file is refused with a path that opens it", () => {
  const { code, path, hint } = refusal("pdf/assets/logo.png");
  expect(code).toBe("binary-file");
  expect(hint).toContain(path);
  expect(readFileSync(path)).toEqual(LOGO);
});

test.each([
  ["pdf/scripts/fil.py", "unknown-target", '"pdf/scripts/fill.py"'],
  ["pfd/scripts/fill.py#L1", "unknown-target", '"pdf/scripts/fill.py"'],
  ["skills/pdf/script/fill.py", "unknown-target", '"skills/pdf/scripts/fill.py"'],
  ["knives/scripts/home.sh", "unknown-target", '"knives/scripts/hone.sh"'],
  ["pdf/form.md", "unknown-target", '"pdf/forms.md"'],
  ["assets/logo.png", "unknown-target", '"skills/pdf/assets/logo.png"'],
  ["pdf/logo.png", "unknown-target", '"skills/pdf/assets/logo.png"'],
  ["pdf/assets/", "unknown-target", '"pdf/assets/legacy.csv" and "pdf/assets/logo.png"'],
  ["review/run.sh", "ambiguous-target", '"one/skills/review/run.sh" or "two/skills/review/run.sh"'],
  ["pdf/scripts/fill.py#main", "unknown-anchor", "L10-L40"],
  ["pdf/scripts/fill.py#L2-L4", "unknown-anchor", "L2-L3"],
  ["pdf/assets/legacy.csv", "binary-file", "legacy.csv"],
])("%s is refused, with a way on", (target, code, suggestion) => {
  expect(refusal(target)).toMatchObject({ code, hint: expect.stringContaining(suggestion) });
});

test("only what the build put in sources/ is read", async () => {
  const root = await built();
  const dist = join(root, "dist");
  const sums = `${readFileSync(join(dist, "SHA256SUMS"))}${"0".repeat(64)}  sources/../../private.txt\n`;
  writeFiles(dist, { "sources/skills/pdf/added.txt": "added\n", SHA256SUMS: sums });
  rmSync(join(dist, "sources/tools"), { recursive: true });
  symlinkSync(join(root, "tools"), join(dist, "sources/tools"), "junction");
  const shelf = new Library(dist);
  const outside = ["private.txt", "../../private.txt", "pdf/../../../../private.txt", join(root, "private.txt")];
  for (const target of [...outside, "../manifest.json", "pdf/added.txt"]) {
    expect(refusal(target, shelf).code, target).toBe("unknown-target");
  }
  expect(refusal("tools/check.sh", shelf).code).toBe("damaged-build");
});
