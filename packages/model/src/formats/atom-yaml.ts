import { type Atom, type Edge, LEVELS } from "../atom.ts";
import { chunkPath } from "../layout.ts";
import { quoteYaml, quoteYamlList } from "./yaml-scalar.ts";

/** For readers of the Prime protocol. Skillpress itself reads the manifest. */
export function writeAtomYaml(atom: Atom): string {
  return [
    `id: ${quoteYaml(atom.id)}`,
    `kind: ${atom.kind}`,
    `version: ${quoteYaml(atom.version)}`,
    `description: ${quoteYaml(atom.description)}`,
    `domain: ${quoteYaml(atom.domain)}`,
    `tags: ${quoteYamlList(atom.tags ?? [])}`,
    ...(atom.status ? [`status: ${atom.status}`] : []),
    `content_hash: ${quoteYaml(atom.content_hash)}`,
    "tokens:",
    ...LEVELS.map((level) => `  ${level}: ${atom.tokens[level]}`),
    "projection:",
    ...LEVELS.map((level) => `  ${level}: "${chunkPath(level)}"`),
    "quality:",
    `  overall: ${atom.q}`,
    relations(atom.edges),
    ...(atom.contract ? [`contract: ${quoteYaml(atom.contract)}`] : []),
    "",
  ].join("\n");
}

export function writeGraphYaml(atom: Atom): string {
  return `atom: ${quoteYaml(atom.id)}\n${relations(atom.edges)}\n`;
}

function relations(edges: readonly Edge[]): string {
  const rows = edges.map(({ type, target, label, inferred }) => {
    const extras = `${label ? `, label: ${quoteYaml(label)}` : ""}${inferred ? ", inferred: true" : ""}`;
    return `\n  - { type: ${type}, target: ${quoteYaml(target)}${extras} }`;
  });
  return `relations:${rows.join("") || " []"}`;
}
