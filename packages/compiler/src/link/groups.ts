import { groupBy } from "@skillpress/model/collections";
import { foldCase } from "@skillpress/model/ids";
import type { Graph } from "./graph.ts";
import type { LinkedFile } from "./node.ts";
import { hasConditions } from "./outline.ts";

type Member = LinkedFile | string;

/** Divides the files into groups that know nothing of each other but their outlines, and so can be linked apart. */
export function linkGroups({ files, symbols }: Graph): LinkedFile[][] {
  const joined = new Map<Member, Member>();
  const leaderOf = (member: Member): Member => {
    let leader = member;
    for (let next = joined.get(leader); next !== undefined; next = joined.get(leader)) leader = next;
    if (leader !== member) joined.set(member, leader);
    return leader;
  };
  const tie = (a: Member, b: Member): void => {
    const [first, second] = [leaderOf(a), leaderOf(b)];
    if (first !== second) joined.set(first, second);
  };

  const all = new Set(files);
  for (const [from, to] of symbols.ties) {
    tie(from, to);
    all.add(to);
  }
  for (const file of files) {
    // A skill has the edges of its documents, and gives them its version and domain.
    if (file.place.skill !== undefined) tie(file, `skill ${file.place.skill}`);
    // The conditions of all contracts are tried in pairs, in one order.
    if (hasConditions(file.unit)) tie(file, "conditions");
    for (const node of file.nodes) {
      // Namesakes are warned of, and may be copies.
      if (node.role === "skill") tie(file, `name ${foldCase(node.draft.name)}`);
      // Only ids that are alike up to their first `--` can compete with a section's.
      if (node.role !== "section" || node.draft.declared.id) tie(file, `id ${foldCase(`${node.id}--`).split("--", 1)}`);
    }
  }
  return [...groupBy(all, leaderOf).values()];
}
