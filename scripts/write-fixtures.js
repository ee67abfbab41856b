// Writes one of each stored format into test/fixtures/stored/VERSION, with the built command. Later versions must open them.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { LIB, ROOT } from "./project.js";

const BINARY = join(LIB, "cli.js");
const DRAFT = `# AGENTS.md

## Mission and repository map

Skills for a bakery, in \`skills/\`.

## Don'ts

- Don't skip the proof.
- Don't open the oven early.
- Don't slice a hot loaf.

## Free Region

Written by the maintainers.
`;

/** Ends a build at its first call on the file system at which `condition`, the source of an expression, holds. */
function stopWhen(condition) {
  return `import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
for (const name of ["openSync", "writeFileSync", "mkdirSync", "renameSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (${condition}) process.reallyExit(0);
    return real(...args);
  };
}
syncBuiltinESMExports();`;
}

const work = mkdtempSync(join(tmpdir(), "skillpress-fixtures-"));

function skillpress(args, { cwd = ".", env, input, nodeOptions = [] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeOptions, BINARY, ...args], {
    cwd: join(work, cwd),
    env: { ...process.env, PRIME_DIR: undefined, ...env },
    input,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`skillpress ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

function writeSourceAndBuilds() {
  cpSync(join(ROOT, "test/fixtures/sample"), join(work, "source"), { recursive: true });
  skillpress(["agents-md", "apply", "source"], { input: DRAFT });
  skillpress(["check", "source", "--update-baseline"]);
  skillpress(["build", "source", "--out", "dist", "--no-cache"]);
  skillpress(["pack"]);
  skillpress(["generate", "source", "--target", "codex", "--out", "generated"]);
  cutShort(
    "unfinished",
    [],
    'fs.existsSync("unfinished/.skillpress-journal") && fs.existsSync("unfinished/@bakery/bake/atom.yaml")',
  );
}

function writePackedBuilds() {
  skillpress(["build", "source", "--out", "packed", "--layout", "packed", "--no-cache"]);
  skillpress(["pack", "--dir", "packed", "--out", "packed-release"]);
  // Its checksums have landed, and its manifest is still in staging.
  cpSync(join(work, "packed"), join(work, "packed-unfinished"), { recursive: true });
  const flags = ["--layout", "packed", "--version", "1.0.1"];
  cutShort("packed-unfinished", flags, 'name === "renameSync" && args[1].endsWith("manifest.json")');
}

function cutShort(out, flags, condition) {
  const nodeOptions = ["--import", `data:text/javascript,${encodeURIComponent(stopWhen(condition))}`];
  skillpress(["build", "source", "--out", out, "--no-cache", ...flags], { nodeOptions });
  // A lock is named after its machine and process.
  const locks = readdirSync(join(work, out)).filter((name) => name.startsWith(".skillpress-lock-"));
  for (const name of locks) rmSync(join(work, out, name));
}

async function writeRegistryAndProject() {
  const token = skillpress(["registry", "token", "@bakery"]);
  writeFileSync(join(work, "token.txt"), token);
  mkdirSync(join(work, "project"));
  writeFileSync(join(work, "project/package.json"), '{"name": "shop", "dependencies": {"thermostat": "1.0.0"}}\n');
  const server = spawn(process.execPath, [BINARY, "registry", "serve", "--port", "0", "--json"], {
    cwd: work,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const [line] = await once(createInterface(server.stdout), "line");
    const env = { PRIME_REGISTRY: JSON.parse(line).url, SKILLPRESS_TOKEN: token };
    skillpress(["publish", "release/bakery-1.0.0.tar.gz"], { env });
    skillpress(["install", "@bakery"], { cwd: "project", env });
  } finally {
    server.kill();
    await once(server, "close");
  }
  skillpress(["pin", "--project", "project", "--out", "project/PINS.md"]);
  skillpress(["skills", "install", "pin-project", "--out", "copied-skills"]);
}

try {
  const target = join(ROOT, "test/fixtures/stored", skillpress(["--version"]));
  if (existsSync(target)) throw new Error(`${target} exists. A version's fixtures are never written again.`);
  writeSourceAndBuilds();
  writePackedBuilds();
  await writeRegistryAndProject();
  cpSync(work, target, { recursive: true });
  console.log(`Wrote ${target}`);
} finally {
  rmSync(work, { recursive: true, force: true });
}
