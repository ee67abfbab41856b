import { patternMatcher } from "@skillpress/model/git-ignore";
import type { Settings } from "../config/settings.ts";
import type { Corpus } from "./corpus.ts";
import { isFixture } from "./fixtures.ts";
import { folderOf, isLicence } from "./paths.ts";
import type { Place } from "./place.ts";
import { strangersToRootSkill } from "./root-skill.ts";

export const NOT_SHIPPED = "not named under `ship` in the configuration";

/** Keeps out of a build what was not meant to ship: tests' input, the repo around a root skill, and all but `ship`. */
export function chooseContents(corpus: Corpus, { ship, include }: Pick<Settings, "ship" | "include">): void {
  const declared = ship && patternMatcher(ship);
  // `skills/` does not ask for the fixtures below it, as `skills/kit/fixtures/` does.
  const wantedFixtures = patternMatcher([...(ship ?? []), ...include].filter(isFixture));
  for (const path of corpus.paths()) {
    const place = corpus.place(path);
    const isPart = place.isPrimeSource || ["agent", "command", "rule"].includes(place.role ?? "");
    // The folder of a skill has the skill's name, which may well be `test`.
    const holder = isPart ? folderOf(path) : folderOf(folderOf(place.skill ?? ""));
    if (holder !== "" && isFixture(holder) && !wantedFixtures.ignores(path)) corpus.leaveOut(path, "a test's input");
    else if (!declared) continue;
    else if (!isPart && place.skill && folderOf(place.skill) !== "" && !declared.ignores(place.skill))
      corpus.leaveOut(path, NOT_SHIPPED);
    else if (!declared.ignores(path) && !isLicence(path)) withhold(place);
    else if (!isPart && place.skill && !declared.ignores(place.skill)) takeFromSkill(place);
  }
  if (declared) return;
  const included = patternMatcher(include);
  for (const path of strangersToRootSkill(corpus)) if (!included.ignores(path)) takeFromSkill(corpus.place(path));
}

/** It stays in the corpus, since it may be a manifest or a schema that has to be read. */
function withhold(place: Place): void {
  for (const key of ["skill", "role", "plainRole", "isPrimeSource"] as const) delete place[key];
  place.isWithheld = true;
}

function takeFromSkill(place: Place): void {
  delete place.skill;
  if (place.role === "document") place.role = "other";
  if (place.plainRole === "document") place.plainRole = "other";
}
