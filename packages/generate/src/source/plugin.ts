import type { Location } from "@skillpress/model/diagnostic";
import type { Target } from "../targets.ts";
import type { Json } from "./json-file.ts";
import type { Part } from "./parts.ts";

export interface Person {
  name: string;
  email?: string;
  url?: string;
}

/** What every host's manifest may say. */
export interface About {
  name: string;
  version: string;
  description: string;
  author?: Person;
  homepage?: string;
  repository?: string;
  license?: string;
  keywords?: string[];
}

/** One handler, in Claude Code's terms, whichever host's it was written in. */
export interface Hook {
  event: string;
  matcher?: string;
  /** `timeout` is in seconds. */
  handler: Record<string, unknown>;
  /** The host that it was written for, and so whose input and answers its script knows. */
  writtenFor: Target;
  at(key?: string): Location;
}

/** An MCP server, in Claude Code's terms. */
export interface Server extends Json {
  name: string;
}

/** A plugin of the repo, before it is any host's. */
export interface Plugin {
  folder: string;
  about: About;
  /** Those that the author keeps. */
  manifests: Map<Target, Json>;
  /** Its line in the author's marketplace. */
  entry?: Json;
  parts: Part[];
  hooks: Hook[];
  servers: Server[];
}

export interface Marketplace {
  name: string;
  owner: Person;
  description: string;
  /** By name. */
  plugins: Plugin[];
}
