import { writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { scopeOf } from "@skillpress/model/ids";
import { PACK_FILE } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import { hashed } from "../../emit/artifact.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

export const packInfo: BuiltInPass = {
  name: "pack-info",
  emit({ settings: { pack }, manifest: { atoms } }) {
    const namespaces = [...new Set(atoms.map(({ id }) => scopeOf(id)))].sort(compareText);
    return [[PACK_FILE, hashed(writePackYaml({ ...pack, atoms: atoms.length, namespaces }))]];
  },
};
