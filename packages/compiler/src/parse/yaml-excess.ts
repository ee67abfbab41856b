import { formatNumber, matchesOf } from "@skillpress/model/text";
import { LIMITS } from "../limits.ts";

interface Excess {
  offset: number;
  cause: string;
}

/** A level of a block takes two columns. */
const NESTING = new RegExp(String.raw`[[\]{}]|^(?: |[-?:](?= )){${2 * LIMITS.nesting + 1}}`, "gm");
const ANCHOR = /(?<=^|[\s[{,])&([^\s[\]{},]+)/g;
const ALIAS = /(?<=^|[\s[{,])\*([^\s[\]{},]+)/g;

/** Where YAML first passes a limit. It is asked before the parser, whose time and memory the limits protect. */
export function findExcess(yaml: string): Excess | undefined {
  return findExcessLine(yaml) ?? findExcessNesting(yaml) ?? findExcessAlias(yaml);
}

function findExcessLine(yaml: string): Excess | undefined {
  let offset = 0;
  for (let line = 0; line < LIMITS.yamlLines; line++) {
    offset = yaml.indexOf("\n", offset) + 1;
    if (offset === 0 || offset === yaml.length) return undefined;
  }
  return { offset, cause: `it has more than ${formatNumber(LIMITS.yamlLines)} lines` };
}

function findExcessNesting(yaml: string): Excess | undefined {
  let depth = 0;
  for (const { 0: token, index } of matchesOf(yaml, NESTING)) {
    depth = token === "]" || token === "}" ? Math.max(0, depth - 1) : depth + (token.length > 1 ? Infinity : 1);
    if (depth > LIMITS.nesting) return { offset: index, cause: `it nests more than ${LIMITS.nesting} deep` };
  }
  return undefined;
}

/** Without an anchor of its name, `*word` is a glob or emphasis. */
function findExcessAlias(yaml: string): Excess | undefined {
  if (!yaml.includes("&")) return undefined;
  const anchors = new Set(Array.from(yaml.matchAll(ANCHOR), ([, name]) => name));
  let aliases = 0;
  for (const { 1: name, index } of anchors.size > 0 ? yaml.matchAll(ALIAS) : []) {
    if (anchors.has(name) && ++aliases > LIMITS.yamlAliases) {
      return { offset: index, cause: `it has more than ${LIMITS.yamlAliases} aliases` };
    }
  }
  return undefined;
}
