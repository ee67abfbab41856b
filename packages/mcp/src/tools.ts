import { resolve as resolvePath } from "node:path";
import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { LEVELS } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { KIND_NAMES } from "@skillpress/model/kinds";
import { QUERY_BUDGET } from "@skillpress/runtime/resolve/budgets";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import { show } from "@skillpress/runtime/show";
import * as z from "zod";
import type { LiveBuild, Served } from "./live-build.ts";
import { answerQuery, SCOPES } from "./query.ts";

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const SIZES = "summary is one line, core (up to 200 tokens) is enough to act on, full is the whole text.";
const level = z.enum(LEVELS);
const intent = z
  .record(z.string(), z.string())
  .optional()
  .describe('Facts about the task that switch on conditional requirements, such as {"diet": "vegetarian"}.');

const QUERY = {
  title: "Browse skills",
  description:
    "Search the skill library, look up one atom, or list an atom's neighbours. Returns ids, descriptions, token " +
    "counts and file paths, not text: load that with prime_read or from the path. Each match is followed by the " +
    "atoms that it requires; load those with it. To get ready for a task, prefer prime_resolve.",
  inputSchema: z.strictObject({
    scope: z
      .enum(SCOPES)
      .default("atoms")
      .describe("atoms: search for `query`. show: the atom `id`. related: its links, backlinks and sections."),
    query: z.string().optional().describe("For atoms: a few words, or a whole task."),
    id: z.string().optional().describe("For show and related: an id such as @acme/deploy, or a skill's name."),
    kind: z.enum(KIND_NAMES).optional().describe("Match only this kind. Skills are methods and agents are personas."),
    level: level.default("core").describe(`Which text the paths and counts are for: ${SIZES}`),
    limit: z.int().min(1).max(100).default(10).describe("The most results. The first match always brings its needs."),
    intent,
  }),
  annotations,
};

const RESOLVE = {
  title: "Choose skills for a task",
  description:
    "Call this before starting a task. Returns the atoms of the skill library that the task needs, with all that " +
    "they require, free of conflicts and within a token budget. Load every hit, in order and at its level, with " +
    "prime_read or from its path. Do not load contract.must_avoid. No hits means that the library has nothing on it.",
  inputSchema: z.strictObject({
    brief: z.string().trim().min(1, "Describe the task.").describe("The task, in a sentence or a paragraph."),
    max_tokens: z.int().min(1).default(QUERY_BUDGET).describe("The most tokens that the hits' text may add up to."),
    level: level.optional().describe(`Leave out to get the most that fits. If given, it is never lowered: ${SIZES}`),
    intent,
  }),
  annotations,
};

const READ = {
  title: "Read skills",
  description:
    "Return the text of atoms or sections of the skill library, one block each. It reads only what you name, so " +
    "take the ids from prime_resolve or prime_query, which add what they require.",
  inputSchema: z.strictObject({
    ids: z
      .array(z.string().min(1))
      .min(1)
      .max(100)
      .describe(
        "Ids, skills' names or source paths, alone or with an anchor or lines: deploy#rollback, deploy#L10-L40.",
      ),
    level: level.default("full").describe(`For all of them: ${SIZES}`),
  }),
  annotations,
};

export function registerTools(server: McpServer, live: LiveBuild): void {
  server.registerTool("prime_query", QUERY, (request) =>
    respond(live, ({ build, warnings }) => {
      const answer = answerQuery(build, request);
      return [JSON.stringify({ ...answer, warnings: [...warnings, ...answer.warnings] })];
    }),
  );
  server.registerTool("prime_resolve", RESOLVE, ({ brief, max_tokens, level, intent }) =>
    respond(live, ({ build, warnings }) => {
      const { atoms, ...rest } = resolve(build, { query: brief, budget: max_tokens, level, intent });
      const hits = atoms.map((atom) => ({ ...atom, path: resolvePath(build.dir, atom.path) }));
      return [JSON.stringify({ hits, ...rest, warnings: [...warnings, ...rest.warnings] })];
    }),
  );
  server.registerTool("prime_read", READ, ({ ids, level }) =>
    respond(live, ({ build }) => show(build, ids, level).map(({ text }) => text)),
  );
}

/** A refusal is a tool error, which the model sees and can act on, in the same form as the command line's. */
function respond(live: LiveBuild, answer: (served: Served) => string[]): CallToolResult {
  try {
    return { content: answer(live.current()).map((text) => ({ type: "text", text })) };
  } catch (error) {
    if (!(error instanceof SkillpressError)) throw error;
    return { content: [{ type: "text", text: JSON.stringify({ error }) }], isError: true };
  }
}
