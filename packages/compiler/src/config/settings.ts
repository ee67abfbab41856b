import type { Location } from "@skillpress/model/diagnostic";
import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import type { Layout } from "@skillpress/model/layout";
import type { ParserName } from "../api.ts";
import type { Ceilings } from "../projections/projectable.ts";
import type { Config } from "./schema.ts";

/** An item of a list in `skillpress.yaml`. */
export type ConfigEntry = Location & { text: string };

/** A pin set as `skillpress.yaml` writes it. */
export interface PinSet {
  name: string;
  entries: ConfigEntry[];
}

export interface TemplateSettings {
  /** Patterns in `.gitignore` style. */
  files: string[];
  /** A folder. */
  partials?: string;
  suffix?: string;
  variables: Record<string, unknown>;
  /** Each host's own variables. */
  hosts: Record<string, Record<string, unknown> | undefined>;
}

/** What `generate` makes from a template. Paths are from the root, and a folder's has no `/` at its end. */
export interface Output {
  path: string;
  /** The name of the marked region, if only that is made. */
  region?: string;
  /** Then `template` is a folder too. */
  isFolder: boolean;
  template: string;
  host?: string;
  at: Location;
}

/** What a build runs with, once options, configuration and defaults are merged. */
export interface Settings {
  pack: PackInfo;
  /** Patterns in `.gitignore` style. */
  include: string[];
  exclude: string[];
  /** Absent unless the configuration declares what ships. */
  ship?: string[];
  /** A file without cards that is longer than this is split into sections. */
  sectionTokens: number;
  ceilings: Ceilings;
  indexBudget: number | "none";
  layout: Layout;
  /** Absent if the layout is only the default. */
  chosenLayout?: Layout;
  /** What the configuration says, which an option may have overruled. */
  configuredLayout?: Layout;
  parser: ParserName;
  pinSets: PinSet[];
  plugins: ConfigEntry[];
  /** Absent unless they are configured. The sources are then the same for every host. */
  templates?: TemplateSettings;
  /** The one that templates are rendered for. */
  host: string;
  outputs: Output[];
  /** Where `generate` writes the version: in the manifests, or in the files that these patterns match. */
  syncVersion?: { patterns?: string[]; at: Location };
  /** Its shape is checked, but not the names in it, which only the rules know. */
  check?: Config["check"];
  generate?: Config["generate"];
  agentsMd?: Config["agents-md"];
}

/** Gives the bytes of a file by its path from the root, or nothing if there is no such file. */
export type ReadFile = (path: string) => Uint8Array | undefined;

export const CONFIG_FILES = ["skillpress.yaml", "skillpress.yml"] as const;
