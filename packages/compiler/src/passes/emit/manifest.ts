import { type ManifestFile, writeManifest, writeManifestLine } from "@skillpress/model/formats/manifest";
import { MANIFEST_FILE } from "@skillpress/model/layout";
import { JoinedFile } from "../../emit/joined-file.ts";
import type { ListedBuild } from "../../emit/linked-build.ts";
import { joinInRuns } from "../../emit/runs.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

export const manifest = {
  name: "manifest",
  layout: "prime",
  emit({ manifest, atoms, tools: { memos } }: ListedBuild) {
    const before = memos.of<ManifestFile, Uint8Array>(writeManifestLine);
    const fileLines = manifest.files.map((file) => before.get(file) ?? before.set(file, writeManifestLine(file)));
    const atomLines = atoms.map(({ shares }) => shares.manifestLine);
    const parts = writeManifest(manifest, atomLines, fileLines);
    return [[MANIFEST_FILE, new JoinedFile().append(joinInRuns(parts, writeManifest, memos))]];
  },
} satisfies BuiltInPass;
