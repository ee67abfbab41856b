import { append } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import type { LockedPack } from "@skillpress/model/formats/lockfile";
import { compareText, formatNumber, listWords } from "@skillpress/model/text";
import prerelease from "semver/functions/prerelease.js";
import rcompare from "semver/functions/rcompare.js";
import satisfies from "semver/functions/satisfies.js";
import type { Catalog } from "./catalog.ts";

/** As a range: any version, and a prerelease only if no other will do. */
export const LATEST = "latest";
const MAX_PACKS = 1000;
const MAX_TRIES = 100_000;
const MAX_REASONS = 4;
const MAX_VERSIONS_SHOWN = 8;

export type Offers = Pick<Catalog, "versions" | "describe" | "placesOf">;

interface Want {
  range: string;
  /** Absent for the project itself. */
  by?: { name: string; version: string };
}

/** The choice of one pack's version. */
interface Choice {
  name: string;
  untried: AsyncIterator<string>;
  /** The earlier choices that ruled out versions of this one. Changing any other cannot help. */
  culprits: Set<string>;
  /** Sentences, each with its error code. */
  reasons: Map<string, string>;
}

export function allows(range: string, version: string): boolean {
  return range === LATEST || satisfies(version, range);
}

/**
 * Chooses one version of each pack that is needed, so that every range holds: the preferred version if it can, else
 * the newest. Earlier names in `direct` get their way first. The remotes are not asked while preferred versions do.
 */
export async function solve(
  direct: Record<string, string>,
  preferred: ReadonlyMap<string, string>,
  offers: Offers,
): Promise<Map<string, LockedPack>> {
  const wants = new Map<string, Want[]>(Object.entries(direct).map(([name, range]) => [name, [{ range }]]));
  const needed = [...wants.keys()];
  const chosen = new Map<string, LockedPack>();
  const choices: Choice[] = [];
  const wantsOf = (name: string): Want[] => wants.get(name) ?? [];
  let tries = 0;

  function choose(name: string, pack: LockedPack): void {
    chosen.set(name, pack);
    for (const [other, range] of Object.entries(pack.dependencies).sort(([a], [b]) => compareText(a, b))) {
      if (!wants.has(other)) needed.push(other);
      append(wants, other, { range, by: { name, version: pack.version } });
    }
    if (needed.length > MAX_PACKS) throw tooComplex(`The project needs over ${formatNumber(MAX_PACKS)} packs.`);
  }

  function undo(name: string): void {
    for (const other of Object.keys(chosen.get(name)?.dependencies ?? {})) {
      wantsOf(other).pop();
      if (wantsOf(other).length > 0) continue;
      wants.delete(other);
      needed.pop();
    }
    chosen.delete(name);
  }

  async function chooseNext(choice: Choice): Promise<boolean> {
    const { name, untried, culprits } = choice;
    for (let next = await untried.next(); !next.done; next = await untried.next()) {
      const version = next.value;
      if (++tries > MAX_TRIES) throw tooComplex(`No versions fit together in ${formatNumber(MAX_TRIES)} tries.`);
      const unmet = wantsOf(name).find(({ range }) => !allows(range, version));
      if (unmet?.by) culprits.add(unmet.by.name);
      if (unmet) continue;
      const pack = await offers.describe(name, version);
      const clash = Object.entries(pack.dependencies).find(([other, range]) => {
        const taken = other === name ? version : chosen.get(other)?.version;
        return taken !== undefined && !allows(range, taken);
      });
      if (!clash) {
        choose(name, pack);
        return true;
      }
      const [other, range] = clash;
      culprits.add(other);
      explain(choice, `${inWords(other, [...wantsOf(other), { range, by: { name, version } }])}.`, "version-conflict");
    }
    return false;
  }

  async function explainDeadEnd(choice: Choice): Promise<void> {
    const { name } = choice;
    const wanted = inWords(name, wantsOf(name));
    const versions = newestFirst(await offers.versions(name));
    if (versions.length === 0) {
      return explain(choice, `${wanted}, but it is not at ${offers.placesOf(name)}.`, "pack-not-found");
    }
    const shown = versions.slice(0, MAX_VERSIONS_SHOWN);
    if (versions.length > shown.length) shown.push(`${versions.length - shown.length} more`);
    const code = wantsOf(name).length > 1 ? "version-conflict" : "version-not-found";
    explain(choice, `${wanted}, but no version fits: the registry has ${listWords(shown, "and")}.`, code);
  }

  for (let name = needed[0]; name !== undefined; name = needed[choices.length]) {
    let choice: Choice = {
      name,
      untried: candidates(name, preferred.get(name), offers),
      culprits: new Set(),
      reasons: new Map(),
    };
    while (!(await chooseNext(choice))) {
      if (choice.reasons.size === 0) await explainDeadEnd(choice);
      // Another version of the pack that brought this one in may do without it.
      const bringer = wantsOf(choice.name)[0]?.by;
      if (bringer) choice.culprits.add(bringer.name);
      let earlier: Choice | undefined;
      do {
        earlier = choices.pop();
        if (!earlier) throw unsolvable(choice.reasons);
        undo(earlier.name);
      } while (!choice.culprits.has(earlier.name));
      for (const culprit of choice.culprits) earlier.culprits.add(culprit);
      for (const [reason, code] of choice.reasons) explain(earlier, reason, code);
      choice = earlier;
    }
    choices.push(choice);
  }
  return chosen;
}

async function* candidates(name: string, preferred: string | undefined, offers: Offers): AsyncGenerator<string> {
  if (preferred) yield preferred;
  yield* newestFirst(await offers.versions(name)).filter((version) => version !== preferred);
}

function newestFirst(versions: string[]): string[] {
  const isEarly = (version: string): number => Number(prerelease(version) !== null);
  return versions.toSorted((a, b) => isEarly(a) - isEarly(b) || rcompare(a, b) || compareText(b, a));
}

function explain({ reasons }: Choice, reason: string, code: string): void {
  if (reasons.size < MAX_REASONS) reasons.set(reason, code);
}

function inWords(name: string, wants: Want[]): string {
  const clauses = wants.map(({ range, by }) => {
    const who = by ? `${by.name} ${by.version}` : "this project";
    return `${who} needs ${name}${range === LATEST ? "" : ` ${range}`}`;
  });
  return listWords(clauses, "and").replace(/^t/, "T");
}

function unsolvable(reasons: Map<string, string>): SkillpressError {
  const [code = "version-conflict"] = reasons.values();
  const hints: Record<string, string> = {
    "pack-not-found": "Check the name, or add a --remote that has it.",
    "version-not-found": "Ask for a range that one of those versions is in.",
  };
  return new SkillpressError(code, [...reasons.keys()].join(" "), {
    hint: hints[code] ?? "A project has one version of each pack. Widen a range, or drop one of the packs.",
  });
}

function tooComplex(message: string): SkillpressError {
  return new SkillpressError("too-many-dependencies", message, {
    hint: "Depend on fewer packs, or narrow the ranges.",
  });
}
