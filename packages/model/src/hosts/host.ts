export type TypeName = "string" | "boolean" | "integer" | "string-list" | "string-or-list" | "mapping" | "any";

/** The type of each frontmatter key's value: a named type, or the words that are allowed. */
export type KeyTypes = Readonly<Record<string, TypeName | readonly string[]>>;

/** A row of the table of hosts. A fact is absent where the host has no such thing, or nothing here needs it. */
export interface Host {
  /** As messages call it. */
  name: string;
  /** `check --target` takes it. `spec` holds it to the specification's limits as well as its own. */
  checks?: "spec" | "own";
  /** `check --target` takes it as another name for this host. */
  checkedAs?: string;

  /** Its own folder in a project. */
  folder?: string;
  /** The folder that holds a project's files for it, and those in there whose Markdown it loads. */
  project?: { folder: string; holds: readonly ("agents" | "commands" | "rules")[] };
  /** The endings that mark a file as its own, wherever that is. */
  endings?: { agent?: string; command?: string; rule?: string };
  /** Where it reads a project's skills. `skills install --target` takes each host that has one. */
  skillsFolder?: string;
  /** The file that it reads in each folder, one that takes its place, and the most that it reads of them together. */
  instructions?: { file: string; override?: string; bytes?: number };
  /** A file of instructions that it reads only at a project's root. */
  rootInstructions?: string;
  /** Its package format. Paths are from the package's folder; `skillBytes` is where it cuts a SKILL.md. */
  plugin?: { manifest?: string; otherManifests?: readonly string[]; marketplace?: string; skillBytes?: number };
  /** The variables that it replaces with the skill's folder and the plugin's. */
  variables?: { skill: string; plugin: string };

  /** The keys that it reads in a skill, besides those of the specification. */
  keys?: KeyTypes;
  /** Its own mapping under `metadata`, and the `requires` mapping in that. */
  metadata?: { key: string; keys: KeyTypes; requires: KeyTypes };
  /** The most characters in a key's value. */
  characters?: Readonly<Record<string, number>>;
  refusedInName?: { characters: RegExp; words: readonly string[] };
  refusedInDescription?: RegExp;
  advisedBody?: { lines: number; tokens: number };
  /** The room for all skills' names and descriptions. `characters` holds when it does not know the context window. */
  listing?: { shareOfContext: string; characters: number; charactersPerSkill?: number };
  tokensAfterCompaction?: number;
  /** The licence under which it publishes every skill. */
  license?: string;
  /** The most that it takes of one skill, unpacked. A megabyte is 2^20 bytes. */
  bundle?: { megabytes: number; files?: number; refusedManifest?: string };
  /** The agents, commands and skills that come with it, in lower case. */
  builtIn?: readonly string[];
  agents?: AgentFormat;
  /** The keys of a command in Markdown, where they are not those of a skill. */
  commands?: { keys: KeyTypes };
  /** A rule's keys, the one that holds its globs, and whether a rule that has none is always loaded. */
  rules?: { keys: KeyTypes; globsKey: string; isOnByDefault: boolean };
  /** The agents or commands that it reads from TOML: their folder, and the keys that each must set to text. */
  toml?: { role: "agent" | "command"; folder: string; required: readonly string[]; isInPlugins?: true };
  /** The file in a skill, and the key under its `policy`, whose `false` keeps the model from running the skill. */
  userOnly?: { file: string; key: string };
}

/** The frontmatter of a host's sub-agents. */
export interface AgentFormat {
  keys: KeyTypes;
  /** It does not load an agent that lacks one of these. */
  required?: readonly string[];
  /** It does not load an agent with a key that it does not know, or a value of the wrong type. */
  isStrict?: true;
}

/** What a host reads from a sub-agent's file. */
export interface SubAgents extends AgentFormat {
  asOf: string;
  name: RegExp;
  modelAliases: readonly string[];
  /** The keys that list tools. */
  toolKeys: readonly string[];
  ignoredInPlugins: readonly string[];
  /** Hosts gain tools often, so this list only serves to recognise a misspelling. */
  tools: readonly string[];
}
