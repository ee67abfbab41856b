import { basename, resolve } from "node:path";
import { loadSettings } from "@skillpress/compiler/config";
import { availableParser, createProcessor, TREE_READERS } from "@skillpress/compiler/markdown";
import { Corpus, diskFileSystem, realRoot } from "@skillpress/compiler/repo";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { Policy } from "@skillpress/rules/engine/policy";
import { Project } from "./project.ts";
import { readSigning, type SignatureMode } from "./signing.ts";

export interface Workspace {
  /** A real path. */
  root: string;
  project: Project;
  policy: Policy;
  configFaults: Diagnostic[];
}

/** Lists a repo and reads its AGENTS.md files. Unlike `check`, it compiles nothing. */
export async function openWorkspace(given: string, signature?: SignatureMode): Promise<Workspace> {
  const root = realRoot(given);
  const corpus = new Corpus(diskFileSystem(root));
  const { settings, diagnostics } = await loadSettings((path) => corpus.read(path), basename(root), {});
  corpus.arrange(settings);
  const processor = await createProcessor(await availableParser(settings.parser), TREE_READERS);
  return {
    root,
    project: new Project(corpus, processor, readSigning(corpus, settings, signature), root),
    policy: new Policy({}, settings.check),
    configFaults: diagnostics.filter(({ severity }) => severity === "error"),
  };
}

/** A path as typed, from the root. It need not exist. */
export function pathFromRoot(root: string, typed: string): string {
  const absolute = resolve(root, typed.replaceAll("\\", "/"));
  const path = pathInside(root, absolute) ?? pathInside(root, realFuturePath(absolute));
  if (path !== undefined) return path;
  throw new SkillpressError("path-outside-root", `${typed} is not inside ${root}.`, {
    hint: "Give the path from the root of the repo.",
    exitCode: 2,
  });
}
