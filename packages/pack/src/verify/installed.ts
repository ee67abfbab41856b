import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { LOCK_FILE, type LockedPack } from "@skillpress/model/formats/lockfile";
import { readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { sha256 } from "@skillpress/model/hash";
import { PACK_FILE } from "@skillpress/model/layout";
import { compare, type Hashes, type Problem, type Verdict } from "./compare.ts";
import { isLitter, listFiles } from "./list-files.ts";
import { expectedContents, INNER_CHECKSUMS } from "./pack-contents.ts";

const WHOLE = ".";

/** Holds an unpacked pack to its own checksums, and those to the lockfile, since both may have been changed. */
export function verifyInstalled(path: string, locked: LockedPack | undefined): Verdict {
  const verdict = { kind: "installed" as const, path, others: [] };
  if (!existsSync(path)) {
    const problems: Problem[] = [{ path: WHOLE, state: "missing", against: LOCK_FILE }];
    return { ...verdict, checked: 0, against: [LOCK_FILE], problems };
  }
  const all = hashFiles(path);
  const found = new Map([...all].filter(([file]) => !isLitter(file)));
  const hasChecksums = Boolean(found.get(INNER_CHECKSUMS));
  if (!hasChecksums && !locked?.contentSha256) {
    throw new SkillpressError(
      "no-checksums",
      `${path} has no ${INNER_CHECKSUMS}, and no hash of its files is locked.`,
      {
        hint: "Install it with `skillpress install`, which records one.",
      },
    );
  }
  const expected = hasChecksums ? expectedContents(readFileSync(join(path, INNER_CHECKSUMS)), found) : found;
  const isLocked = (hashes: Hashes): boolean => sha256(writeChecksums(hashes)) === locked?.contentSha256;
  const isUntouched = isLocked(found) || isLocked(all);
  const problems = isUntouched ? [] : compare(expected, found);
  const isAsLocked = locked?.contentSha256
    ? isUntouched || isLocked(expected)
    : !locked || problems.length > 0 || readPackYaml(readFileSync(join(path, PACK_FILE))).version === locked.version;
  if (!isAsLocked) problems.push({ path: WHOLE, state: "changed", against: LOCK_FILE });
  const against = [...(hasChecksums ? [INNER_CHECKSUMS] : []), ...(locked ? [LOCK_FILE] : [])];
  return { ...verdict, checked: expected.size, against, problems };
}

/** A link, or anything else that is no plain file, gets an empty hash. */
function hashFiles(root: string): Hashes {
  const hashOf = (file: string): string => (lstatSync(file).isFile() ? sha256(readFileSync(file)) : "");
  return new Map(listFiles(root).map((path) => [path, hashOf(join(root, path))]));
}
