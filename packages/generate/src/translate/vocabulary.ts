/** What a host calls its tools and models. */
export interface Vocabulary {
  /** Its name for each of Claude Code's tools. */
  tools?: Record<string, string>;
  mcpTool?(server: string, tool: string): string;
  /** The names of the models that it has. */
  models?: RegExp;
}

/** The tools that an agent may use, by Claude Code's names. */
export interface Access {
  /** Absent if it has all but those denied. */
  allow?: string[];
  deny: string[];
  /** Whether the author said "read-only" and nothing more. */
  isOnlyReadOnly: boolean;
  /** The keys that say so. */
  keys: string[];
}
