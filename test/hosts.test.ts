import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { examplePath } from "./support/corpora.ts";
import { madeOnce } from "./support/made-once.ts";
import { readTree, tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress } from "./support/run.ts";

/** The example has three skills, of which one is only for the user, an agent and a command. */
const LISTED = {
  "claude-code": { skills: 3, agents: 1, commands: 1 },
  codex: { "skills and commands": 4 },
  gemini: { plugins: 1, skills: 2 },
  copilot: { skills: 3, commands: 1 },
  cursor: { plugins: 1, skills: 3, agents: 1, commands: 1 },
  opencode: { skills: 2, agents: 1, commands: 2 },
};

function packages(): string {
  return madeOnce("host-packages", (out) => {
    const { status, stderr } = skillpress([
      "generate",
      tempRepo(readTree(examplePath("hosts"))),
      "--target",
      "all",
      "--out",
      out,
    ]);
    expect(status, stderr).toBe(0);
  });
}

function checkHost(dir: string, host: string) {
  const script = join(PROJECT_ROOT, "scripts/check-hosts.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, dir, host, "--json"], { encoding: "utf8" });
  expect(stderr).toBe("");
  return { status, ...JSON.parse(stdout).hosts[0] };
}

for (const [host, counts] of Object.entries(LISTED)) {
  test(`${host} lists all of the example's package, and a broken skill is noticed`, ({ skip }) => {
    const { status, skipped, lists, faults } = checkHost(packages(), host);
    if (skipped) skip(`${skipped}: run scripts/hosts/install.sh`);
    expect([status, faults]).toEqual([0, []]);
    expect(Object.fromEntries(lists.map(({ what, listed }) => [what, listed]))).toEqual(counts);

    const broken = Object.entries(readTree(join(packages(), host))).map(([path, text]) => [
      `${host}/${path}`,
      path.endsWith("sow-seeds/SKILL.md") ? "---\n[\n---\n" : text,
    ]);
    expect(checkHost(tempRepo(Object.fromEntries(broken)), host).status).toBe(1);
  });
}
