import type { Atom } from "@skillpress/model/atom";
import { exclusionsOf } from "@skillpress/model/needs";
import { globsOf, parseTriggers } from "@skillpress/model/triggers";
import { type Address, addressOf, type BuildSet } from "../build-set.ts";
import { type Graph, graphOf } from "../resolve/graph.ts";
import { decide, type Evidence, NO, type Verdict } from "./decide.ts";
import { type Header, readHeaders } from "./headers.ts";
import { RequestText } from "./request.ts";
import { Workspace } from "./workspace.ts";

export interface ActivateOptions {
  /** What the user asked for. Without it no `request` condition holds. */
  request?: string;
  /** The folder that `files` probes and rules' globs look at. The default is the working folder. */
  workspace?: string;
  /** Lets a shell run the probes that cannot be answered without one. They are code by the corpus's author. */
  runProbes?: boolean;
}

/** Its `path` is that of the `full` projection. */
export interface ActivatedSkill extends Address {
  id: string;
  reason: string;
  /** The size of the `full` projection. */
  tokens: number;
}

export interface Activation {
  /** The skills and rules whose triggers fired, then what they require. */
  load: ActivatedSkill[];
  /** Not loaded now, but a later request or an unanswered probe could load them. */
  pending: { id: string; reason: string }[];
  warnings: string[];
}

/** Which skills and rules load for a request in a workspace, by their triggers. */
export function activate(build: BuildSet, options: ActivateOptions = {}): Activation {
  const { request = "", workspace = ".", runProbes = false } = options;
  const folder = new Workspace(workspace, runProbes);
  const evidence: Evidence = {
    request: new RequestText(request),
    probe: (command) => folder.probe(command),
    files: () => folder.files(),
  };
  const warnings = new Set(build.warnings);
  const warn = (message: string): void => void warnings.add(message);
  const headers = readHeaders(build.manifest.atoms, warn);
  if (![...headers.values()].some(({ triggers }) => triggers)) {
    warn("No skill in this build has `triggers`. Use `skillpress search` to find skills by what they say.");
  }

  const loaded = new Map<Atom, string>();
  const waiting = new Map<Atom, string>();
  for (const header of headers.values()) {
    const verdict = judge(header, evidence, warn);
    if (verdict.outcome === "yes") loaded.set(header.skill, verdict.reason);
    else if (verdict.outcome === "unknown") waiting.set(header.skill, verdict.reason);
    else if (header.runtime) waiting.set(header.skill, "runtime: no trigger has fired yet");
  }
  const graph = graphOf(build);
  addRequired(loaded, headers, graph, warn);
  for (const atom of loaded.keys()) {
    if (atom.status === "deprecated") warn(`${atom.id} is deprecated.`);
    for (const { target } of exclusionsOf(atom)) {
      if (loaded.has(graph.atom(target) as Atom))
        warn(`${[atom.id, target].sort().join(" and ")} both load, but conflict.`);
    }
  }
  return {
    load: [...loaded].map(([{ id, tokens, projection }, reason]) => ({
      id,
      reason,
      tokens: tokens.full,
      ...addressOf(build, id, projection.full),
    })),
    pending: [...waiting].filter(([atom]) => !loaded.has(atom)).map(([{ id }, reason]) => ({ id, reason })),
    warnings: [...warnings],
  };
}

function judge({ skill, triggers, path }: Header, evidence: Evidence, warn: (message: string) => void): Verdict {
  if (!triggers) return NO;
  const globs = skill.host_rule ? globsOf(triggers) : [];
  if (globs.length > 0) return decide({ type: "globs", globs }, evidence);
  const { trigger, faults } = parseTriggers(triggers);
  for (const { message, hint } of faults) warn(`${path}: ${message} ${hint}`);
  return decide(trigger, evidence);
}

/** Iterating a map visits what is added meanwhile, so this reaches the whole closure. */
function addRequired(
  loaded: Map<Atom, string>,
  headers: ReadonlyMap<string, Header>,
  graph: Graph,
  warn: (message: string) => void,
): void {
  for (const atom of loaded.keys()) {
    const needs = graph.needs(atom).filter(({ via }) => via !== "condition");
    for (const { target } of needs) {
      if (graph.atom(target)) continue;
      const { cause, hint } = graph.absence(target);
      warn(`${atom.id} needs ${target}, but ${cause}. ${hint}`);
    }
    const required = [
      ...needs.flatMap(({ target }) => graph.atom(target) ?? []),
      ...(headers.get(atom.id)?.requires ?? []),
    ];
    for (const other of required) if (!loaded.has(other)) loaded.set(other, `required by ${atom.id}`);
  }
}
