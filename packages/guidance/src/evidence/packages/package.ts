import { isRecord } from "@skillpress/model/collections";
import { parse } from "yaml";
import type { Command } from "../commands/command.ts";
import type { Repo } from "../repo.ts";

/** What a manifest says. */
export interface Declared {
  name?: string;
  description?: string;
  /** The version of the language or runtime. */
  requires?: string;
  dependencies: string[];
  /** Patterns for the folders of its workspace, with the file that lists them. */
  members?: { patterns: string[]; file: string };
  /** From the package's folder. They need not exist. */
  entries?: string[];
  /** The tools that the manifest itself configures. */
  tools?: string[];
  toolchain(workspace: Package | undefined): Toolchain;
}

export interface Toolchain {
  manager: string;
  /** The files that tell the manager. None, where it is only the usual one. */
  evidence: string[];
  /** Lock files of other managers, where nothing says which is meant. */
  rivals?: string[];
  /** Tasks that the manifest defines. */
  tasks?: Command[];
  /** What the toolchain offers without being told. */
  standard: Command[];
}

export interface Package extends Declared {
  ecosystem: Ecosystem;
  manifest: string;
  folder: string;
  /** The package that lists it as a member. */
  workspace?: Package;
  /** Packages of the same repo. */
  uses: Package[];
  usedBy: Package[];
}

export interface Ecosystem {
  name: string;
  /** File names. The first that a folder has is its manifest. */
  manifests: string[];
  /** Throws if the manifest is malformed. */
  read(text: string, path: string, repo: Repo): Declared;
}

/** The strings of a value that should be a string or a list of them. */
export function texts(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []);
}

export function parseYaml(text: string): unknown {
  return parse(text, { logLevel: "error", merge: true, uniqueKeys: false, maxAliasCount: 10_000 });
}

export function parseJsonObject(text: string): Record<string, unknown> {
  const json: unknown = JSON.parse(text);
  if (!isRecord(json)) throw new Error("it is not a JSON object");
  return json;
}
