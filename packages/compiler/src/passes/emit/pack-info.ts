import { writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { scopeOf } from "@skillpress/model/ids";
import { PACK_FILE } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import type { Settings } from "../../config/settings.ts";
import { type Artifact, hashed } from "../../emit/artifact.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

export const packInfo: BuiltInPass = {
  name: "pack-info",
  emit({ settings, manifest: { atoms } }) {
    return [[PACK_FILE, packInfoFile(settings, atoms.length, new Set(atoms.map(({ id }) => scopeOf(id))))]];
  },
};

export function packInfoFile({ pack, layout }: Settings, atoms: number, scopes: Iterable<string>): Artifact {
  return hashed(writePackYaml({ ...pack, atoms, namespaces: [...scopes].sort(compareText), layout }));
}
