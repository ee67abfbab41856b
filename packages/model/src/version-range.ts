import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";

/** False of a range that cannot be read, which rules nothing out. */
export function rulesOut(range: string, version: string): boolean {
  return validRange(range) !== null && !satisfies(version, range, { includePrerelease: true });
}
