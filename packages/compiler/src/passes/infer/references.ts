import { groupBy } from "@skillpress/model/collections";
import { childPath, folderOf } from "../../discover/paths.ts";
import { collectedBy } from "../../link/graph.ts";
import { type LinkedFile, ownNode } from "../../link/node.ts";
import { findReadings, type Reading } from "../../mentions/readings.ts";
import { edgesFor } from "../../mentions/to-edges.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** "Read FORMS.md first" makes a skill's own reference required. "If there is a form, read it" makes it related. */
export const references: BuiltInPass = {
  name: "references",
  collect: ({ role, lines }) => (role === "skill" || role === "document" ? findReadings(lines.text) : undefined),
  *infer(graph) {
    const collected = collectedBy<Reading[]>(graph, references.name);
    for (const [skill, files] of groupBy(graph.files, ({ place }) => place.skill)) {
      if (skill === undefined) continue;
      const documents = files.filter((file) => ownNode(file).role === "document");
      for (const file of documents.length > 0 ? files : []) {
        for (const reading of collected.get(file.unit.path) ?? []) {
          const target = findDocument(reading.path, documents, [file.unit.path, skill]);
          if (!target || target === file) continue;
          // Without a condition, that says no more than a link's `see-also`.
          const isBare = reading.type === "related" && reading.when === undefined;
          if (isBare && ownNode(file).edges.some((edge) => edge.target === ownNode(target).id)) continue;
          yield* edgesFor(reading, file, ownNode(target), graph);
        }
      }
    }
  },
};

/** By the end of its path, in any letter case. Of several, the one beside a file of `from` is meant. */
function findDocument(path: string, documents: readonly LinkedFile[], from: string[]): LinkedFile | undefined {
  const named = documents.filter(({ unit }) => `/${unit.path.toLowerCase()}`.endsWith(`/${path}`));
  if (named.length < 2) return named[0];
  const beside = from.map((file) => childPath(folderOf(file), path).toLowerCase());
  return named.find(({ unit }) => beside.includes(unit.path.toLowerCase()));
}
