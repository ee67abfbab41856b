import { checkGraph } from "../../validate/check-graph.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** Holds edges to the rules of their verbs, and proves that no closure holds two atoms that exclude each other. */
export const edges: BuiltInPass = {
  name: "edges",
  validate: ({ nodes, imported, hasScope }) => checkGraph(nodes, { atoms: imported, hasScope }),
};
