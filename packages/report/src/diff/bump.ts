import SemVer from "semver/classes/semver.js";

export const BUMPS = ["none", "patch", "minor", "major"] as const;
export type Bump = (typeof BUMPS)[number];

export interface VersionVerdict {
  /** The least release that the changes call for. */
  minimum: string;
  sufficient: boolean;
}

export function judgeVersion(oldVersion: string, newVersion: string, bump: Bump): VersionVerdict {
  const [old, next] = [new SemVer(oldVersion), new SemVer(newVersion)];
  if (bump === "none") return { minimum: oldVersion, sufficient: next.compare(old) >= 0 };
  // Below 1.0.0 the first number that is not zero marks a break, as `^` ranges have it.
  const step = old.major > 0 ? bump : old.minor > 0 && bump === "major" ? "minor" : "patch";
  const minimum = new SemVer(oldVersion).inc(step);
  return { minimum: minimum.version, sufficient: next.compare(old) > 0 && next.compareMain(minimum) >= 0 };
}
