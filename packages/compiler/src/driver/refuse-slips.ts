import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { loadManifest } from "@skillpress/model/formats/packed/packed-build";
import { CHECKSUMS_FILE, INDEX_FILE, MANIFEST_FILE } from "@skillpress/model/layout";
import { orNothing } from "@skillpress/model/or-nothing";

// What a build that was started in the wrong folder would do.

export function refuseBuildAsRoot(root: string): void {
  if (![INDEX_FILE, MANIFEST_FILE, CHECKSUMS_FILE].every((file) => existsSync(join(root, file)))) return;
  throw new SkillpressError("root-is-a-build", `${root} is a build, and not a repo to compile.`, {
    hint: `Run this at the top of the repo, such as ${dirname(root)}.`,
    exitCode: 2,
  });
}

export function refuseEmptying(out: string): void {
  const atoms = orNothing(() => loadManifest({ read: (path) => readFileSync(join(out, path)) }).atoms.length);
  if (!atoms) return;
  throw new SkillpressError(
    "no-sources",
    `There is nothing to compile here, so the build in ${out} was left as it is.`,
    {
      hint: "Check that this is the right folder. To have an empty build, delete the old one first.",
    },
  );
}
