import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { LIB } from "../../project.js";
import { readTree, writeTree } from "../generate/tree.js";
import { measure, printSamples, takeTurns } from "../measure.js";
import { TimedBuilds } from "../timed-builds.js";

const VERSIONS = { velite: "0.4.0", "skill-check": "1.2.0" };
/** A linter that finds errors has done its job. */
const LINTER_STATUSES = [0, 1];

/** `build` beside velite, and `check` beside skill-check. Both are installed into the scratch folder. */
export function run({ corpus, runs, scratch }) {
  const tools = writeTree(join(scratch, "tools"), [
    ["package.json", JSON.stringify({ private: true, type: "module", dependencies: VERSIONS })],
  ]);
  execSync("npm install --prefix . --ignore-scripts --no-audit --no-fund --prefer-offline", {
    cwd: tools,
    stdio: "pipe",
  });
  const root = writeTree(join(scratch, basename(corpus)), readTree(corpus));
  const context = { root, tools, scratch, runs };
  besideVelite(context);
  besideSkillCheck(context);
}

function binaryOf(tools, name) {
  return join(tools, "node_modules", name, "bin", `${name}.js`);
}

function besideVelite({ root, tools, scratch, runs }) {
  const builds = new TimedBuilds(root, scratch);
  copyFileSync(new URL("../children/velite.config.js", import.meta.url), join(tools, "velite.config.js"));
  const velite = (env) => () => {
    const patterns = builds.manifest.files.map(({ path }) => path.replace(/[()[\]{}*?!|]/g, "\\$&"));
    writeFileSync(join(tools, "sources.json"), JSON.stringify({ root, patterns }));
    const out = mkdtempSync(join(scratch, "velite-"));
    const sample = measure([binaryOf(tools, "velite"), "build"], {
      cwd: tools,
      env: { ...process.env, ...env, VELITE_OUT: out },
    });
    const documents = JSON.parse(readFileSync(join(out, "documents.json"), "utf8"));
    assert.equal(documents.length, patterns.length, `velite left files out:\n${sample.stdout}`);
    return sample;
  };
  const samples = takeTurns(
    {
      "skillpress build, cold": () => builds.cold(),
      "velite, bodies to HTML": velite({ VELITE_RENDER: "1" }),
      "velite, bodies unparsed": velite({}),
    },
    runs,
  );
  console.log(`\nBeside velite ${VERSIONS.velite}, on the same ${builds.manifest.files.length} files`);
  printSamples(samples);
}

function besideSkillCheck({ root, tools, scratch, runs }) {
  const lint = (args) => () =>
    measure(args, {
      cwd: root,
      env: { ...process.env, SKILLPRESS_CACHE_DIR: mkdtempSync(join(scratch, "cache-")) },
      statuses: LINTER_STATUSES,
    });
  const { ours, theirs } = takeTurns(
    {
      ours: lint([join(LIB, "cli.js"), "check", ".", "--json"]),
      theirs: lint([binaryOf(tools, "skill-check"), "check", ".", "--no-security-scan", "--format", "json"]),
    },
    runs,
  );
  const summaryOf = ([{ stdout }]) => JSON.parse(stdout).summary;
  const [files, skills] = [summaryOf(ours).files_checked, summaryOf(theirs).skillCount];
  assert(files > 0 && skills > 0, "A linter found nothing to read.");
  console.log(`\nBeside skill-check ${VERSIONS["skill-check"]}`);
  printSamples({ [`skillpress check, ${files} files`]: ours, [`skill-check, ${skills} skills`]: theirs });
}
