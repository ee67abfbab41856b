import type { About, Hook, Marketplace, Plugin, Server } from "../source/plugin.ts";
import type { Target } from "../targets.ts";
import type { Draft } from "./draft.ts";
import type { Findings } from "./findings.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** One kind of file in a package. */
export interface FileFormat {
  /** `names` is the name, after the folders that group it. */
  path(names: string[]): string;
  write(draft: Draft): string;
  /** The host reads it in a project, but not in a package. */
  projectOnly?: true;
}

/** How a host's package is laid out and worded. Paths are from the plugin's folder. */
export interface PackageFormat extends Vocabulary {
  host: Target;
  /** The folder of the package that is the plugin's, if it is not the whole. */
  folder?: string;
  /** Where the plugin's folder is once it is installed, if that is always the same. */
  installedAt?(plugin: string): string;
  /** Paths that the host would load, beyond those that all do. The plugin's other files keep clear of them. */
  reserved?: RegExp;
  manifest?: {
    path: string;
    /** Further keys that it may have, which are taken from the author's manifest for this host. */
    keys?: RegExp;
    write?(
      about: About,
      has: { servers?: object; hooks: boolean; paths: string[]; owner: Marketplace["owner"] },
    ): object;
  };
  marketplace?: {
    path: string;
    /** The host installs from nothing else, so even one plugin gets one. */
    isNeeded?: true;
    write?(marketplace: Marketplace, sourceOf: (plugin: Plugin) => string): object;
  };

  skill(draft: Draft): string;
  agent?: FileFormat;
  /** Without it, commands become skills. */
  command?: FileFormat;
  /** Rules that share a path are joined. */
  rule?: FileFormat;
  /** It lists commands among skills, so they cannot share a name. */
  commandsAreSkills?: true;
  /** It cannot keep a skill from the model, so one that only the user may invoke becomes a command. */
  userOnlyAsCommand?: true;

  /** What it replaces in a command. Absent, a text is spelled in prose. */
  commandSyntax?: {
    all: string;
    nth?(index: number): string;
    shell(command: string): string | undefined;
    /** What it would act on in text that the author meant as text. A space after the match keeps it from that. */
    active?: { pattern: RegExp; effect: string };
  };
  /** It reads Claude Code's spelling of arguments, commands and folders. */
  readsClaudeSyntax?: true;
  /** What it replaces with the plugin's folder: in hooks, in servers, and in a SKILL.md. */
  root?: { hooks?: string; servers?: string; skills?: string };

  hooks?: {
    /** Its name for each of Claude Code's events. Another is left out, unless the hook was written for this host. */
    events: Record<string, string>;
    /** Its units of `timeout` in a second. */
    perSecond?: number;
    /** Scripts get the input that Claude Code gives, and are understood when they answer in its way. */
    speaksClaude?: true;
    /** A matcher may name tools as Claude Code does. */
    takesClaudeTools?: true;
    /** For hooks that are already in its terms. Absent, they are grouped as Claude Code does. */
    write?(hooks: Hook[]): object;
  };
  servers?: {
    /** Absent if they are in the manifest. */
    path?: string;
    /** Those that it reads besides the ones that all hosts do. */
    keys?: string[];
    write?(server: Server, findings: Findings): object;
  };
}
