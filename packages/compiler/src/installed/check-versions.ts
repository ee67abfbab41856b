import { type Diagnostic, diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import { PACK_FILE } from "@skillpress/model/layout";
import { rulesOut } from "@skillpress/model/version-range";
import type { LoadedPack } from "./load-installed.ts";

/** Warns where a build is checked against another version than its users will install. */
export function checkVersions(packs: readonly LoadedPack[], dependencies: Record<string, string>): Diagnostic[] {
  return packs.flatMap(({ name, folder, manifest: { version } }) => {
    const range = dependencies[name];
    if (range === undefined || !rulesOut(range, version)) return [];
    return diagnostic(
      "warning",
      { file: `${folder}/${PACK_FILE}`, ...FILE_START },
      {
        rule: "graph/pack-out-of-range",
        message: `${name} ${version} is installed, but the dependencies ask for "${range}".`,
        hint: "Run `skillpress install`.",
      },
    );
  });
}
