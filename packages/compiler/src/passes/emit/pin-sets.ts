import { writePins } from "@skillpress/model/formats/pins";
import { pinSetPath } from "@skillpress/model/layout";
import { hashed } from "../../emit/artifact.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

export const pinSets: BuiltInPass = {
  name: "pin-sets",
  *emit({ pinSets, manifest: { name: pack, version } }) {
    for (const [name, pins] of pinSets) yield [pinSetPath(name), hashed(writePins({ pack, version, pins }))];
  },
};
