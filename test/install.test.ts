import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { beforeAll, describe, expect, test } from "vitest";
import { copyOfProject, packedPackage, succeed } from "./support/package.ts";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT } from "./support/run.ts";

/** Installing from git first installs every development dependency. */
const INSTALL_TIMEOUT = 600_000;

function projectWith(dependency) {
  const project = tempRepo({
    "package.json": JSON.stringify({
      name: "acme",
      version: "1.2.3",
      type: "module",
      scripts: { build: "skillpress build" },
    }),
    "skills/deploy/SKILL.md": skill("deploy"),
  });
  succeed("npm", ["install", "--save-dev", "--prefer-offline", "--no-audit", "--no-fund", dependency], project);
  return project;
}

function build(project, ...flags) {
  return JSON.parse(succeed("npm", ["run", "--silent", "build", "--", "--json", ...flags], project)).summary;
}

test("installed from a git URL, `npm run build` works", { timeout: INSTALL_TIMEOUT }, () => {
  const project = projectWith(`git+${pathToFileURL(copyOfProject())}`);
  expect(build(project)).toMatchObject({ name: "@acme", version: "1.2.3", atoms: 1, parser: "native" });
});

describe("installed from `npm pack`", () => {
  let project = "";
  let tarball = "";

  beforeAll(() => {
    tarball = packedPackage();
    project = projectWith(tarball);
  }, INSTALL_TIMEOUT);

  test("`npm run build` works, on the main thread and with workers", () => {
    expect(build(project)).toMatchObject({ name: "@acme", version: "1.2.3", atoms: 1, parser: "native" });
    build(project, "--workers", "2", "--out", "threaded");
    expect(readTree(join(project, "threaded"))).toEqual(readTree(join(project, "dist")));
  });

  test("a short plugin adds a transform, an edge, a finding and an artifact, and is cached until it is edited", () => {
    const plugin = `import { appendFileSync } from "node:fs";
      /** @type {import("skillpress").Plugin<string[]>} */
      export default {
        name: "teams",
        cacheKey: "1",
        *transform({ path, text }) {
          appendFileSync("../transformed.log", path + "\\n");
          const start = text.indexOf("{team}");
          if (start >= 0) yield { start, end: start + 6, text: "Platform" };
        },
        collect: ({ text }) => [...text.matchAll(/^After: (.+)/gm)].map(([, name]) => name),
        *infer({ collected, atomAt }) {
          for (const [file, names] of collected) {
            for (const name of names) yield { source: atomAt(file).id, type: "requires", target: "@acme/" + name };
          }
        },
        *validate({ collected }) {
          for (const [file, names] of collected) if (names.length === 0) yield { file, message: "It follows nothing." };
        },
        emit: ({ atoms }) => [["teams.txt", atoms.map(({ id }) => id).join()]],
      };`;
    expect(plugin.split("\n").length).toBeLessThan(40);
    const root = projectWith(tarball);
    const ship = (more = "") => skill("ship", { body: `Ask {team}.${more}\n\nAfter: deploy\n` });
    writeFiles(root, {
      "skillpress.yaml": "plugins: [./teams.js]\n",
      "teams.js": plugin,
      "skills/ship/SKILL.md": ship(),
    });
    const read = (path) => readFileSync(join(root, path), "utf8");
    const transformed = (edits = {}) => {
      writeFiles(root, { ...edits, "../transformed.log": "" });
      const { diagnostics } = JSON.parse(succeed("npm", ["run", "-s", "build", "--", "--plugins", "--json"], root));
      expect(diagnostics).toMatchObject([{ rule: "plugin/teams", file: "skills/deploy/SKILL.md" }]);
      return [...new Set(read("../transformed.log").match(/.+/g))].sort();
    };

    const both = ["skills/deploy/SKILL.md", "skills/ship/SKILL.md"];
    expect(transformed()).toEqual(both);
    expect(read("dist/@acme/ship/chunks/full.md")).toContain("Ask Platform.");
    expect(JSON.parse(read("dist/manifest.json")).atoms[1].edges).toMatchObject([
      { type: "requires", target: "@acme/deploy" },
    ]);
    expect(read("dist/teams.txt")).toBe("@acme/deploy,@acme/ship");
    expect(transformed()).toEqual([]);
    expect(transformed({ "skills/ship/SKILL.md": ship(" Now.") })).toEqual(["skills/ship/SKILL.md"]);
    expect(transformed({ "teams.js": plugin.replace("Platform", "Release") })).toEqual(both);
    expect(read("dist/@acme/ship/chunks/full.md")).toContain("Ask Release. Now.");
  });

  test("publint has nothing to say", async () => {
    const { messages } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
      strict: true,
    });
    expect(messages).toEqual([]);
  });

  test("it holds the configuration's schema and the licences of bundled code", () => {
    const lib = join(project, "node_modules/skillpress/lib");
    expect(JSON.parse(readFileSync(join(lib, "skillpress.schema.json"), "utf8")).properties).toHaveProperty("name");
    expect(readFileSync(join(lib, "THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(/^commander \S+ \(MIT\)/m);
  });

  test("it holds the shipped skills", () => {
    expect(readdirSync(join(project, "node_modules/skillpress/packages/skills/skills"))).toContain("pin-project");
  });

  test("a strict TypeScript program can use the API, with no other types installed", () => {
    writeFiles(project, {
      "tsconfig.json": '{"compilerOptions": {"strict": true, "module": "nodenext", "types": []}, "files": ["use.ts"]}',
      "use.ts": `
        import * as api from "skillpress";
        import { openBuild, type Resolution } from "skillpress/runtime";
        export const load = (query: string): Resolution => openBuild().resolve({ query, budget: "compact" });
        const options: api.CompileOptions = { name: "@kit", files: { "a/SKILL.md": ${JSON.stringify(skill("a"))} } };
        const atoms: api.Atom[] = (await api.compile(options)).manifest?.atoms ?? [];
        // @ts-expect-error: the types are real, not \`any\`.
        options.parser = "marked";
        const refusal = await api.build({ root: "nowhere" }).catch((error: unknown) => error);
        console.log(JSON.stringify([Object.keys(api), atoms.map(({ id }) => id), refusal instanceof api.SkillpressError]));
      `,
    });
    succeed(process.execPath, [join(PROJECT_ROOT, "node_modules/typescript/bin/tsc")], project);
    const printed = JSON.parse(succeed(process.execPath, ["use.js"], project));
    expect(printed).toEqual([["SkillpressError", "build", "check", "compile", "generate"], ["@kit/a"], true]);
  });

  test("where the native parser has no binary, remark writes the same bytes", () => {
    const bare = projectWith(tarball);
    const installed = readdirSync(join(bare, "node_modules"), { recursive: true, encoding: "utf8" });
    for (const path of installed) if (/\.(?:node|wasm)$/.test(path)) rmSync(join(bare, "node_modules", path));
    expect(build(bare).parser).toBe("remark");
    build(project);
    expect(readTree(join(bare, "dist"))).toEqual(readTree(join(project, "dist")));
  });
});
