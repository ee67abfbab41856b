import { chmodSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Build } from "../packages/runtime/src/build.ts";
import { corpusPath, describeCorpora } from "./support/corpora.ts";
import { tempRepo } from "./support/repo.ts";
import { type Json, skillpressJson } from "./support/run.ts";

describeCorpora("graph --adopt --write on real repos", () => {
  test.each(["superpowers", "compound-engineering"])("leaves %s building, with the edges declared", (name) => {
    const cwd = tempRepo();
    cpSync(corpusPath(name), cwd, { recursive: true, verbatimSymlinks: true });
    // The originals may be read-only.
    chmodSync(cwd, 0o755);
    for (const entry of readdirSync(cwd, { recursive: true, withFileTypes: true })) {
      if (!entry.isSymbolicLink()) chmodSync(join(entry.parentPath, entry.name), 0o755);
    }
    const before = skillpressJson(["build"], { cwd }).json.summary;
    const { files } = skillpressJson(["graph", "--adopt", "--write"], { cwd }).json;
    const { errors, warnings } = skillpressJson(["build"], { cwd }).json.summary;
    expect([errors, warnings]).toEqual([0, before.warnings]);

    const declared = new Build(join(cwd, "dist")).manifest.atoms.flatMap(({ id, edges }) =>
      edges.flatMap(({ type, target, inferred }) => (inferred ? [] : `${id} ${type} ${target}`)),
    );
    const adopted = files.flatMap(({ edges }: Json) =>
      edges.map(({ source, type, target }: Json) => `${source} ${type} ${target}`),
    );
    expect(adopted.length).toBeGreaterThan(10);
    expect(declared).toEqual(expect.arrayContaining(adopted));
  });
});
