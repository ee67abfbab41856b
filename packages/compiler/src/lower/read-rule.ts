import type { Routing } from "@skillpress/model/atom";
import { splitGlobs } from "@skillpress/model/hosts/globs";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import type { Lines } from "@skillpress/model/markdown/lines";
import { readYamlMapping, type YamlValue } from "../parse/yaml-mapping.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { isTrue, itemsOf, type Located, partOf, textOf } from "./values.ts";

const GLOB_KEYS = hostsWith("rules").map((name) => HOSTS[name].rules.globsKey);
/** One of a rule's keys, with the list below it. */
const RULE_ENTRY = new RegExp(`^(?:${GLOB_KEYS.join("|")}|alwaysApply):.*(?:\\n *- .*)*`, "gm");

/**
 * When a host's rule applies. Each host's key is read in any rule, since its meaning is plain.
 * `isOnByDefault` is for a rule that says nothing, which some hosts always load and others only when asked.
 */
export function readRule({ frontmatter, header: parsed, lines }: ParsedFile, isOnByDefault: boolean): Routing {
  const header = frontmatter ? parsed : { ...parsed, value: salvage(lines) };
  const globs = [...new Set(GLOB_KEYS.flatMap((key) => globsOf(partOf(header, key))))];
  const alwaysApply = textOf(partOf(header, "alwaysApply").value);
  const isAlways = alwaysApply === undefined ? isOnByDefault && globs.length === 0 : isTrue(alwaysApply);
  if (isAlways) return { host_rule: true, triggers: { always: true } };
  return { host_rule: true, ...(globs.length > 0 && { triggers: { globs } }) };
}

/** Cursor reads frontmatter line by line, so a description that YAML refuses must not cost a rule its globs. */
function salvage(lines: Lines): YamlValue {
  const range = findFrontmatter(lines, false);
  const entries = typeof range === "object" ? lines.slice(range.lines).match(RULE_ENTRY) : undefined;
  const mapping = readYamlMapping(entries?.join("\n") ?? "", 1);
  return "cause" in mapping ? {} : mapping.data;
}

function globsOf(written: Located): string[] {
  return itemsOf(written).flatMap(({ value }) =>
    typeof value === "string" ? value.split("\n").flatMap(splitGlobs) : [],
  );
}
