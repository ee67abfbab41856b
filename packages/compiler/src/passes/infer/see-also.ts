import { type AtomNode, nodeAt, ownNode } from "../../link/node.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** A link to another atom is an edge from the section that holds it, and from that section's file. */
export const seeAlso: BuiltInPass = {
  name: "see-also",
  *infer({ links }) {
    for (const { file, line, target } of links) {
      for (const source of [ownNode(file), nodeAt(file, line)]) {
        const isJoined = source.edges.some((edge) => edge.target === target.id);
        if (!isJoined && !isOwnText(source, target)) yield { source: source.id, type: "see-also", target: target.id };
      }
    }
  },
};

function isOwnText(source: AtomNode, target: AtomNode): boolean {
  return source.parent === target.id || (source.file === target.file && source === ownNode(source.file));
}
