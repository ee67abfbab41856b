import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild } from "@skillpress/model/formats/manifest";
import { withLayout } from "@skillpress/model/formats/pack-yaml";
import { CHECKSUMS_FILE, type Layout, PACK_FILE } from "@skillpress/model/layout";
import { type Artifact, type Artifacts, hashed } from "../emit/artifact.ts";
import { TakenPaths } from "../emit/taken-paths.ts";
import { readStoredBuild } from "./stored-build.ts";
import { toPacked, toPrime } from "./to-layout.ts";

/** A build's files as building in `layout` would have made them, but for the checksums. Sources and the like stay. */
export async function convertFiles(
  given: ReadonlyMap<string, Artifact & { content: Uint8Array }>,
  layout: Layout,
  indexBudget: number | "none",
): Promise<Artifacts> {
  const read = (path: string): Uint8Array => {
    const file = given.get(path);
    if (!file) throw damagedBuild(`${CHECKSUMS_FILE} does not list ${path}`);
    return file.content;
  };
  const stored = readStoredBuild({ read });
  const artifacts = await (layout === "packed"
    ? toPacked(stored, indexBudget, { read })
    : toPrime(stored, indexBudget));
  artifacts.set(PACK_FILE, hashed(withLayout(Buffer.from(read(PACK_FILE)).toString(), layout)));

  const replaced = new Set([...stored.paths, PACK_FILE, CHECKSUMS_FILE]);
  const taken = new TakenPaths(artifacts.keys());
  for (const [path, file] of given) {
    // Only atoms' folders start with `@`.
    if (replaced.has(path) || path.startsWith("@")) continue;
    if (taken.blocks(path)) throw clash(path, layout);
    artifacts.set(path, file);
  }
  return artifacts;
}

function clash(path: string, layout: Layout): SkillpressError {
  return new SkillpressError(
    "output-clash",
    `A plugin added ${JSON.stringify(path)}, where the ${layout} layout has a file of its own.`,
    {
      hint: "Nothing was changed. Have the plugin choose another path, and build again.",
      details: { paths: [path] },
    },
  );
}
