import { INDEX_FILE } from "@skillpress/model/layout";
import { hashed } from "../../emit/artifact.ts";
import { layOutIndexes } from "../../emit/index-layout.ts";
import { tokensOf } from "../../emit/index-writer.ts";
import type { ListedBuild } from "../../emit/linked-build.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** The root index, and the sub-indexes that keep it within its budget. */
export const indexes = {
  name: "indexes",
  layout: "prime",
  *emit({ atoms, settings: { indexBudget } }: ListedBuild) {
    const entries = atoms.map(({ entry }) => entry);
    const { root, subIndexes } = layOutIndexes(entries, tokensOf(indexBudget));
    for (const [path, content] of subIndexes) yield [path, hashed(content)];
    yield [INDEX_FILE, hashed(root)];
  },
} satisfies BuiltInPass;
