import { KIND_NAMES } from "@skillpress/model/kinds";
import * as z from "zod";
import { jsonPage } from "../pages/json-page.ts";
import { answerQuery, SCOPES } from "../query.ts";
import { cursor, intent, level, SIZES } from "./arguments.ts";
import { defineTool } from "./define.ts";

export const primeQuery = defineTool({
  name: "prime_query",
  title: "Browse skills",
  description:
    "Search the skill library, look up one atom, or list an atom's neighbours. Returns ids, descriptions, token " +
    "counts and paths, not text: load that with prime_read, or from the path unless the result has a source_file. " +
    "Each match is followed by the atoms that it requires; load those with it. To get ready for a task, prefer prime_resolve.",
  input: z.strictObject({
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
    cursor,
  }),
  answer({ build, warnings }, request) {
    const answer = answerQuery(build, request);
    return [jsonPage({ ...answer, warnings: [...warnings, ...answer.warnings] }, request.cursor)];
  },
});
