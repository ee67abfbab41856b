import { sourcePath } from "@skillpress/model/layout";
import { digestOf } from "../../digest.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** The manifest's line numbers refer to these copies, so a transformed file is here as it was compiled. */
export const sources: BuiltInPass = {
  name: "sources",
  *emit({ sources }) {
    for (const [path, file] of sources) yield [sourcePath(path), { ...file, sha256: digestOf(file.content) }];
  },
};
