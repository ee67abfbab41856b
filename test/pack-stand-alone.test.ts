// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a host's variables.
import { join, posix } from "node:path";
import { Sources } from "@skillpress/pack/skill/sources";
import { standAlone } from "@skillpress/pack/skill/stand-alone";
import fc from "fast-check";
import { expect, it } from "vitest";
import { packedRepo, readZip } from "./support/release.ts";
import { skill } from "./support/repo.ts";

const boil = (body) => skill("boil", { body });

it("brings in what a skill links to, and what that links to, and changes nothing but the targets", () => {
  const body = (style, image, script) =>
    [
      `🍲 [../../shared/style.md](${style}#tone "Tone") and \`${style}\`.`,
      `![pot][pot] <img src="${image}">`,
      "`README.md`, `knowledge/heat.md` and [own](notes.md).",
      `\`\`\`sh\nsh "${script}" now\n\`\`\``,
      `[pot]: ${image}\n`,
    ].join("\n\n");
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const { release, report } = packedRepo({
    "skills/boil/SKILL.md": crlf(
      boil(body("../../shared/style.md", "../../a%20pot.png", "${CLAUDE_PLUGIN_ROOT}/go.sh")),
    ),
    "skills/boil/notes.md": "# Notes\n\nRun `go.sh`.\n",
    "skills/boil/inner/SKILL.md": skill("inner"),
    "shared/style.md": "# Tone\n\n[Words](words.md), [back](../skills/boil/notes.md).\n",
    "shared/words.md": "---\nkind: rule\ndescription: Words.\n---\n\n[Style](style.md)\n",
    "knowledge/heat.md": "---\nkind: rule\ndescription: Heat.\n---\n\nSee `knowledge/cold.md`.\n",
    "knowledge/cold.md": "# Cold\n",
    "a pot.png": "png",
    "go.sh": "echo\n",
    "README.md": "# Kitchen\n\n[Notes](skills/boil/notes.md)\n",
    LICENSE: "MIT\n",
  });
  const zip = readZip(join(release, "skills/boil.zip"));
  expect(Object.keys(zip).map((path) => path.replace("boil/", ""))).toEqual([
    "LICENSE",
    "SKILL.md",
    "knowledge/heat.md",
    "linked/a pot.png",
    "linked/go.sh",
    "linked/shared/style.md",
    "linked/shared/words.md",
    "notes.md",
  ]);
  const mended = body("linked/shared/style.md", "linked/a%20pot.png", "${CLAUDE_SKILL_DIR}/linked/go.sh");
  expect(zip["boil/SKILL.md"]).toBe(crlf(boil(mended)));
  expect(zip["boil/linked/shared/style.md"]).toContain("[Words](words.md), [back](../../notes.md).");
  expect(report.diagnostics).toEqual([]);
});

it("reports what cannot be brought in", () => {
  const { report } = packedRepo({
    "skills/boil/SKILL.md": boil(
      "[a](../fry/SKILL.md)\n[b](../fry/)\n[c](../fry/references/)\n[d](local.md)\n\n    ${CLAUDE_PLUGIN_ROOT}/bin/x\n",
    ),
    "skills/boil/local.md": "# Ignored\n",
    "skills/fry/SKILL.md": skill("fry"),
    "skills/fry/references/oil.md": "# Oil\n",
    ".gitignore": "local.md\n",
  });
  expect(report.diagnostics.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringContaining("6 ../fry/SKILL.md is another skill"),
    expect.stringContaining("7 ../fry/ is another skill"),
    expect.stringContaining("8 ../fry/references/ is a folder outside"),
    expect.stringContaining("9 local.md is not in the build"),
    expect.stringContaining("11 ${CLAUDE_PLUGIN_ROOT}/bin/x is in the plugin"),
  ]);
});

it("leaves every link leading to the file that it led to", async () => {
  const SKILL = "skills/boil/SKILL.md";
  const folder = fc.constantFrom("", "docs", "a b/é", "skills/boil", "skills/boil/linked", "skills/boil/linked/docs");
  const others = fc.uniqueArray(fc.tuple(folder, fc.constantFrom("x.md", "y.md")).map((parts) => posix.join(...parts)));
  const property = fc.asyncProperty(others, fc.infiniteStream(fc.nat()), async (rest, choices) => {
    const paths = [SKILL, ...rest];
    const page = (path) => {
      const targets = [0, 1, 2].map(() => paths[choices.next().value % paths.length]);
      const links = targets.map((to) => `[${to}](${encodeURI(posix.relative(posix.dirname(`/${path}`), `/${to}`))})`);
      return { content: Buffer.from([path, ...links].join("\n\n")), executable: false };
    };
    const { files, diagnostics } = await standAlone(
      SKILL,
      await Sources.open(new Map(paths.map((at) => [at, page(at)]))),
    );
    expect(diagnostics).toEqual([]);
    for (const [place, { content }] of files) {
      for (const [, meant, url] of String(content).matchAll(/\[(.*)\]\((.*)\)/g)) {
        const reached = files.get(posix.join(posix.dirname(place), decodeURI(url)));
        expect(String(reached?.content).split("\n")[0]).toBe(meant);
      }
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});
