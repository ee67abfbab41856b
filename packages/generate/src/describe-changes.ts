import { existsSync } from "node:fs";
import { join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { GENERATED_RECORD_FILE } from "@skillpress/model/layout";
import { pathInside } from "@skillpress/model/real-path";
import { listWords, plural } from "@skillpress/model/text";
import { isLitter, listFiles } from "@skillpress/pack/verify/list-files";
import { structuredPatch } from "diff";
import { bytesOf, isBinary, withLf } from "./generated-file.ts";
import type { GeneratedChange } from "./options.ts";
import type { Plan, PlannedChange } from "./write/plan.ts";

const CONFLICTS_NAMED = 3;
/** A difference takes time by the square of this, and nobody reads a longer one. */
const MAX_CHANGED_LINES = 1000;
const CAUSES = {
  edited: "was edited by hand",
  foreign: "was not written by Skillpress",
  blocked: "has a folder, file or symlink in its way",
};

export function shownPath(root: string, path: string): string {
  return pathInside(root, path) ?? path;
}

/** A record counts as a change only if nothing else explains it. */
export function describeChanges(root: string, plan: Plan, isCheck: boolean): GeneratedChange[] {
  const { wanted, changes, recordState } = plan;
  const record: PlannedChange[] = recordState ? [{ path: GENERATED_RECORD_FILE, state: recordState }] : [];
  return (changes.length > 0 ? changes : record).map(({ path, state, conflict, before, after }) => {
    const diff = (isCheck || conflict) && before && after && differenceOf(before, bytesOf(after));
    return {
      path: shownPath(root, join(wanted.folder, path)),
      state,
      ...(conflict && { conflict }),
      ...(diff && { diff }),
    };
  });
}

function differenceOf(before: Buffer, after: Buffer): string | undefined {
  if (isBinary(before) || isBinary(after)) return undefined;
  const [from, to] = [withLf(before).toString(), withLf(after).toString()];
  return structuredPatch("", "", from, to, "", "", { context: 2, maxEditLength: MAX_CHANGED_LINES })
    ?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join("\n");
}

/** The files in the packages that are in no record, and that a host would install too. */
export function otherFiles(root: string, { wanted: { folder, hosts, files }, earlier }: Plan): string[] {
  return [...hosts.keys()]
    .filter((host) => existsSync(join(folder, host, ".")))
    .flatMap((host) => listFiles(join(folder, host)).map((path) => `${host}/${path}`))
    .filter((path) => !files.has(path) && !earlier.files.has(path) && !isLitter(path))
    .map((path) => shownPath(root, join(folder, path)));
}

export function refuseConflicts(changes: readonly GeneratedChange[], force = false): void {
  const conflicts = changes.filter(({ conflict }) => conflict && (!force || conflict === "blocked"));
  if (conflicts.length === 0) return;
  const named = conflicts
    .slice(0, CONFLICTS_NAMED)
    .map(({ path, conflict = "edited" }) => `${path} ${CAUSES[conflict]}`);
  if (conflicts.length > CONFLICTS_NAMED)
    named.push(
      `there ${conflicts.length > CONFLICTS_NAMED + 1 ? "are" : "is"} ${plural(conflicts.length - CONFLICTS_NAMED, "more such file")}`,
    );
  const remedy = conflicts.some(({ conflict }) => conflict === "blocked")
    ? "Move what is in the way, or choose another folder."
    : "--check shows the difference. Move what you want to keep into the source, and then use --force.";
  throw new SkillpressError("output-clash", `${listWords(named, "and")}.`, {
    hint: `Nothing was changed. ${remedy}`,
    details: { paths: conflicts.map(({ path }) => path), changes: conflicts },
  });
}
