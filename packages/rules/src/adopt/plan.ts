import type { Analysis } from "@skillpress/compiler/compile";
import { groupBy } from "@skillpress/model/collections";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { readRepo } from "../engine/read-repo.ts";
import type { CheckOptions } from "../options.ts";
import { type Candidate, findCandidates, findObstacles, type Obstacle } from "./candidates.ts";
import { declare } from "./declare.ts";

export interface AdoptedFile {
  path: string;
  /** Identical copies get the same edit, or they would become skills of their own. */
  copies: string[];
  /** The entries that change, as they will read. */
  frontmatter: string;
  edges: Candidate["edge"][];
  before: Uint8Array;
  after: Uint8Array;
}

export interface Adoption {
  files: AdoptedFile[];
  leftOut: (Candidate["edge"] & Obstacle)[];
}

/** The edits that would declare a repo's inferred edges. They are tried in memory, and nothing is written. */
export async function planAdoption(
  options: CheckOptions,
  isWanted: (id: string) => boolean = () => true,
): Promise<Adoption> {
  const { analysis } = await readRepo(options);
  const candidates = findCandidates(analysis.graph, isWanted);
  const obstacles = findObstacles(candidates, analysis.graph);
  const open = (): Candidate[] => candidates.filter((candidate) => !obstacles.has(candidate));

  const edit = (chosen: readonly Candidate[]): AdoptedFile[] =>
    [...groupBy(chosen, ({ from }) => from.file)].map(([{ unit, aliases }, own]) => {
      const before = analysis.corpus.readAsWritten(unit.path) as Uint8Array;
      const { bytes: after, frontmatter, obstacles: found } = declare(before, own);
      for (const [candidate, obstacle] of found) obstacles.set(candidate, obstacle);
      const copies = aliases.map(({ path }) => path);
      return { path: unit.path, copies, frontmatter, edges: own.map(({ edge }) => edge), before, after };
    });
  edit(open());

  // A fault may show far from its cause, as in a third atom's contract, so the cause is found by halving.
  const accepted: Candidate[] = [];
  const attempt = async (group: Candidate[]): Promise<void> => {
    const [first, second] = group;
    if (!first) return;
    const chosen = [...accepted, ...group];
    const edited = edit(chosen).flatMap(({ path, copies, after }) =>
      [path, ...copies].map((at) => [at, after] as const),
    );
    const message = faultOf((await readRepo(options, new Map(edited))).analysis, analysis, chosen);
    if (!message) accepted.push(...group);
    else if (!second) obstacles.set(first, { reason: "build", message });
    else {
      await attempt(group.slice(0, group.length >> 1));
      await attempt(group.slice(group.length >> 1));
    }
  };
  await attempt(open());

  const leftOut = candidates.flatMap((one) => {
    const obstacle = obstacles.get(one);
    return obstacle ? { ...one.edge, ...obstacle } : [];
  });
  return { files: edit(accepted), leftOut };
}

/** What is wrong with the edited repo that was not wrong before. */
function faultOf(after: Analysis, before: Analysis, chosen: readonly Candidate[]): string | undefined {
  const key = ({ rule, file }: Diagnostic): string => `${rule} ${file}`;
  const known = groupBy(before.diagnostics, key);
  for (const [same, found] of groupBy(after.diagnostics, key)) {
    const earlier = known.get(same) ?? [];
    if (found.length <= earlier.length) continue;
    const added = found.find(({ message }) => !earlier.some((old) => old.message === message)) ?? found[0];
    if (added && added.severity !== "note") return `The build would report ${added.rule}: ${added.message}`;
  }
  const isRead = ({ from, edge }: Candidate): boolean => {
    const now = after.graph.symbols.byId.get(from.id)?.edges.filter(({ inferred }) => !inferred) ?? [];
    return [edge, ...from.edges.filter(({ inferred }) => !inferred)].every(({ type, target }) =>
      now.some((other) => other.type === type && other.target === target),
    );
  };
  return chosen.every(isRead) ? undefined : "The build would not read the frontmatter as this edge.";
}
