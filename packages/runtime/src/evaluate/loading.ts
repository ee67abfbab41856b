import type { Atom } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { listWords } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { BuildSet } from "../build-set.ts";
import { graphOf } from "../resolve/graph.ts";
import { type Resolution, type ResolveRequest, resolve } from "../resolve/resolve.ts";
import { resolutionText } from "../resolve/text.ts";
import { search } from "../search/search.ts";

export interface LoadingScores {
  /** The right skill and every needle are in the text. */
  served: number;
  /** Or they are once the right entries of `more` are read. */
  served_with_more: number;
  /** Of that text. */
  tokens_printed: number;
  /** The same for an agent that reads the whole file of the skill that `search` ranks first. */
  whole_file_served: number;
  whole_file_tokens: number;
  /** A query that has no answer got low confidence. */
  no_answer_flagged: number;
}

export interface Unserved {
  cause: "needle-not-found" | "wrong-skill" | "not-loaded" | "insufficient-budget" | "not-flagged";
  message: string;
  /** Those that the text lacks. */
  needles: string[];
}

interface Judgement {
  scores: Partial<LoadingScores> & { tokens_loaded: number };
  unserved?: Unserved | undefined;
}

type Request = Pick<ResolveRequest, "budget"> & { query: string };

/** What `resolve` loads for a query, against the atoms that answer it and the strings that it needs. */
export function judgeLoading(
  build: BuildSet,
  request: Request,
  answers: string[],
  needles?: readonly string[],
): Judgement {
  const result = tryResolve(build, request);
  const isRefused = result instanceof SkillpressError;
  // Where nothing fits the budget, what the best match would need.
  const tokens_loaded = isRefused ? Number(result.details.needed_tokens) : result.total_tokens;
  if (!needles) return { scores: { tokens_loaded } };
  const { ownerOf, textOf, familyOf } = readerOf(build);
  const { atoms = [], more = [], confidence = "high" } = isRefused ? {} : result;
  const chosen = [...new Set(atoms.flatMap(({ id, direct }) => (direct ? ownerOf(id) : [])))];
  if (answers.length === 0) {
    const message = `nothing should match, but ${chosen[0] ?? "an atom"} does with high confidence`;
    const unserved: Unserved | undefined =
      confidence === "low" ? undefined : { cause: "not-flagged", message, needles: [] };
    return { scores: { tokens_loaded, no_answer_flagged: Number(!unserved) }, unserved };
  }

  const skills = [...new Set(answers.map(ownerOf))];
  const isRight = (id: string): boolean => skills.includes(ownerOf(id));
  const lackedBy = (text: string): string[] => needles.filter((needle) => !text.includes(needle));
  const text = isRefused ? "" : resolutionText(build, result);
  const lacking = lackedBy(text);
  const isChosen = atoms.some(({ id }) => isRight(id));
  const offered = more.map(({ id }) => id).filter(isRight);
  const [best] = search(build, request.query, { role: "skill", level: "full", limit: 1 }).results;
  const scores = {
    tokens_loaded,
    served: Number(isChosen && lacking.length === 0),
    served_with_more: Number(
      (isChosen || offered.length > 0) && lackedBy([text, ...offered.map(textOf)].join("\n")).length === 0,
    ),
    tokens_printed: countTokens(text),
    whole_file_served: Number(best !== undefined && isRight(best.id) && lackedBy(textOf(best.id)).length === 0),
    whole_file_tokens: best?.tokens ?? 0,
  };
  if (scores.served) return { scores };

  const holders = lacking.map((needle) => skills.flatMap(familyOf).findLast((id) => textOf(id).includes(needle)));
  const quote = (texts: string[]): string =>
    listWords(
      texts.map((needle) => JSON.stringify(needle)),
      "and",
    );
  const absent = lacking.filter((_, at) => !holders[at]);
  const listed = scores.served_with_more ? "`more` lists it" : "`more` does not lead there";
  const [cause, message]: [Unserved["cause"], string] =
    absent.length > 0
      ? ["needle-not-found", `${quote(absent)} is nowhere in ${listWords(skills, "or")}: check the spelling`]
      : isRefused
        ? ["insufficient-budget", result.message]
        : isChosen
          ? [
              "not-loaded",
              `${quote(lacking)} in ${listWords([...new Set(holders)] as string[], "and")} did not load; ${listed}`,
            ]
          : [
              "wrong-skill",
              `${listWords(chosen, "and") || "nothing"} loaded, and not ${listWords(skills, "or")}; ${listed}`,
            ];
  return { scores, unserved: { cause, message, needles: lacking } };
}

function tryResolve(build: BuildSet, request: Request): Resolution | SkillpressError {
  try {
    return resolve(build, request);
  } catch (error) {
    if (error instanceof SkillpressError && error.code === "insufficient-budget") return error;
    throw error;
  }
}

interface Reader {
  /** The skill that an atom is part of, or else the atom. */
  ownerOf(id: string): string;
  /** An atom, each part after what holds it. */
  familyOf(id: string): string[];
  textOf(id: string): string;
}

function readerOf(build: BuildSet): Reader {
  const atomOf = (id: string): Atom => graphOf(build).atom(id) as Atom;
  const ownerOf = (id: string): string => (atomOf(id).parent ? ownerOf(atomOf(id).parent as string) : id);
  const familyOf = (id: string): string[] => [id, ...build.atoms.partsOf(id).flatMap((part) => familyOf(part.id))];
  return { ownerOf, familyOf, textOf: (id) => build.read(atomOf(id).projection.full).toString() };
}
