import { SkillpressError } from "@skillpress/model/error";
import { LOCK_FILE, type LockedPack, type Lockfile } from "@skillpress/model/formats/lockfile";
import { allows } from "./solve.ts";

/** The locked packs, if they are exactly what the project needs. */
export function frozenPacks(direct: Record<string, string>, lock: Lockfile | undefined): Map<string, LockedPack> {
  if (!lock) throw outOfDate("is missing");
  const reached = new Map<string, LockedPack>();
  const needers: [string, Record<string, string>][] = [["this project", direct]];
  for (const [needer, dependencies] of needers) {
    for (const [name, range] of Object.entries(dependencies)) {
      const pack = lock.packs[name];
      if (!pack) throw outOfDate(`does not list ${name}, which ${needer} needs`);
      if (!allows(range, pack.version)) throw outOfDate(`has ${name} ${pack.version}, but ${needer} needs ${range}`);
      if (!reached.has(name)) needers.push([name, pack.dependencies]);
      reached.set(name, pack);
    }
  }
  const spare = Object.keys(lock.packs).find((name) => !reached.has(name));
  if (spare) throw outOfDate(`lists ${spare}, which nothing needs`);
  return reached;
}

function outOfDate(fault: string): SkillpressError {
  return new SkillpressError("lockfile-out-of-date", `${LOCK_FILE} ${fault}.`, {
    hint: "Run `skillpress install` without --frozen, and commit the lockfile.",
  });
}
