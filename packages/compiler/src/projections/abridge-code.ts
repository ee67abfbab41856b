import { fenceOfBlock } from "@skillpress/model/markdown/fences";
import type { CodeBlock } from "../lower/block.ts";
import { CUT } from "./abridge.ts";
import type { Budget } from "./budget.ts";
import { bodyOf, findQuoted, type Statement, splitStatements } from "./statements.ts";
import { BAD_EXAMPLE, GOOD_EXAMPLE } from "./wording.ts";

/** Imports, docstrings and a diagram's styles. */
const BOILERPLATE = /^\s*(?:(?:import|from|use|using|package|require|pragma|classDef|style) |"""|'''|set -|"use )/;
/** Types, constructors and one-line assignments, which only prepare for what the code does. */
const SETUP =
  /^\s*(?:(?:export )?(?:interface|type|enum) |def __init__|constructor\(|(?:(?:const|let|var|private) [^=]+|[\w.]+(?:: [^=]+)? ?:?)=.*[^{([]$)/;
const COMMENT = /^\s*(?:#|\/\/|-- |\/\*|<!--) ?(.{0,60})/;
const EDGE = /-[->.]*>|==>|--/;
/** Read from the top, since each line counts on those before it. */
const IN_ORDER = /^(?:bash|sh|shell|zsh|console|powershell|markdown|md|text|txt|sql|)$/;
const LINES_READ = 400;
/** Less code than this shows nothing of how it works. */
const FEWEST_CHARACTERS = 60;
/** Characters for each token, tried in turn, since counting is the costly part. */
const RATES = [4.6, 3.7, 2.9, 1.8];

/** The whole statements of long code that say most about `topic`, inside what encloses them, with each cut marked. */
export function abridgeCode(block: CodeBlock, topic: string, budget: Budget): string | undefined {
  const marks = fenceOfBlock(block.source);
  if (!marks) return undefined;
  const [fence] = block.source.split("\n", 1);
  const language = (block.language ?? "").toLowerCase();
  const lines = block.code.split("\n");
  const quoted = findQuoted(lines.slice(0, LINES_READ));
  const words = topic.toLowerCase().match(/(?<![a-zа-я])[a-zа-я]{4,5}/g) ?? [];
  const textOf = ({ start, end }: Statement): string => lines.slice(start, end).join("\n");
  const cutIn = ({ head }: Statement): string => `${/^\s*/.exec(lines[head] as string)?.[0]}${CUT}`;

  const worthShowing = (all: Statement[]): Statement[] => {
    let isBad = false;
    const good = all.filter(({ start, head }) => {
      for (const line of lines.slice(start, head)) {
        const comment = COMMENT.exec(line)?.[1] ?? "";
        isBad = BAD_EXAMPLE.test(comment) || (isBad && !GOOD_EXAMPLE.test(comment));
      }
      return !isBad && !BOILERPLATE.test(lines[head] as string);
    });
    const edges = /^(?:dot|graphviz|mermaid)$/.test(language) ? good.filter((one) => EDGE.test(textOf(one))) : [];
    // A Mermaid edge may name its nodes by ids that say nothing without their declarations.
    return edges.length > 0 && (language !== "mermaid" || edges.some((one) => /\w[[({]/.test(textOf(one))))
      ? edges
      : good;
  };

  /** The one that is most of the code, or else the first that has most of the topic's words. */
  const mainOf = (statements: Statement[], size: number): number => {
    if (IN_ORDER.test(language) || /^(?:dot|graphviz|mermaid)$/.test(language)) return 0;
    const scores = statements.map((statement) => {
      if (SETUP.test(lines[statement.head] as string)) return -1;
      if (statement.end - statement.start > size / 2) return Infinity;
      const text = textOf(statement).toLowerCase();
      return words.filter((word) => text.includes(word)).length + Number(statement.end - statement.head > 1) / 2;
    });
    return scores.indexOf(Math.max(...scores));
  };

  /** A statement that is too long, by its first and last lines and an excerpt of those between. */
  const partOf = (statement: Statement, room: number): string[] | undefined => {
    const body = room < FEWEST_CHARACTERS ? undefined : bodyOf(lines, statement);
    if (!body) return undefined;
    const [opening, closing] = [lines.slice(statement.start, body[0]), lines.slice(body[1], statement.end)];
    const inner = excerpt(body, room - [...opening, ...closing, cutIn(statement)].join("\n").length);
    return inner && [...opening, ...inner, ...closing];
  };

  const excerpt = (range: [number, number], room: number): string[] | undefined => {
    const all = splitStatements(lines, quoted, range, language === "sql");
    const statements = worthShowing(all);
    const index = mainOf(statements, range[1] - range[0]);
    const main = statements[index];
    if (!main) return undefined;
    let [shown, last] = [[textOf(main)], main];
    let left = room - textOf(main).length;
    if (left < 0) {
      const part = partOf(main, room);
      if (!part) return undefined;
      shown = part;
    } else {
      for (const next of statements.slice(index + 1)) {
        const isNext = all[all.indexOf(last) + 1] === next;
        const gap = isNext ? lines.slice(last.end, next.start) : [cutIn(next)];
        const fits = textOf(next).length < left;
        const text = fits ? [textOf(next)] : partOf(next, left);
        left -= textOf(next).length + gap.join("\n").length + 1;
        if (!text) break;
        shown.push(...gap, ...text);
        last = next;
        if (!fits) break;
      }
      if (shown.join("").length < FEWEST_CHARACTERS && left < 0) return undefined;
    }
    const cutOf = (from: number, to: number): string[] => (lines.slice(from, to).join("").trim() ? [cutIn(main)] : []);
    return [...cutOf(range[0], main.start), ...shown, ...cutOf(last.end, range[1])];
  };

  for (const rate of RATES) {
    const shown = excerpt([0, Math.min(lines.length, LINES_READ)], (budget.tokens - 10) * rate);
    if (!shown) break;
    if (lines.length > LINES_READ && shown.at(-1) !== CUT) shown.push(CUT);
    const text = [fence, ...shown, marks].join("\n");
    if (budget.fits(text)) return text;
  }
  return undefined;
}
