import { type Atom, type Edge, LEVELS } from "../atom.ts";
import { chunkPath } from "../layout.ts";
import { escapeForYaml, quoteYaml, quoteYamlList } from "./yaml-scalar.ts";

const PROJECTION = ["projection:", ...LEVELS.map((level) => `  ${level}: "${chunkPath(level)}"`)].join("\n");

/** For readers of the Prime protocol. Skillpress itself reads the manifest. */
export function writeAtomYaml(atom: Atom): string {
  const { id, kind, version, description, domain, tags, status, tokens, q, edges, contract } = atom;
  const quote = JSON.stringify;
  return escapeForYaml(`id: ${quote(id)}
kind: ${kind}
version: ${quote(version)}
description: ${quote(description)}
domain: ${quote(domain)}
tags: ${tags ? quoteYamlList(tags) : "[]"}
${status ? `status: ${status}\n` : ""}content_hash: ${quote(atom.content_hash)}
tokens:
  summary: ${tokens.summary}
  core: ${tokens.core}
  full: ${tokens.full}
${PROJECTION}
quality:
  overall: ${q}
${relations(edges)}
${contract ? `contract: ${quote(contract)}\n` : ""}`);
}

export function writeGraphYaml(atom: Atom): string {
  return `atom: ${quoteYaml(atom.id)}\n${relations(atom.edges)}\n`;
}

function relations(edges: readonly Edge[]): string {
  const rows = edges.map(({ type, target, label, inferred, when, evidence }) => {
    const extras = [
      label && `, label: ${quoteYaml(label)}`,
      inferred && ", inferred: true",
      when && `, when: ${quoteYaml(when)}`,
      evidence &&
        `, evidence: { file: ${quoteYaml(evidence.file)}, line: ${evidence.line}, text: ${quoteYaml(evidence.text)} }`,
    ].join("");
    return `\n  - { type: ${type}, target: ${quoteYaml(target)}${extras} }`;
  });
  return `relations:${rows.join("") || " []"}`;
}
