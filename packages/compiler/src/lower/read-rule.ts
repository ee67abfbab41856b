import type { Routing } from "@skillpress/model/atom";
import { splitGlobs } from "@skillpress/model/hosts/globs";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { isTrue, itemsOf, type Located, partOf, textOf } from "./values.ts";

const GLOB_KEYS = hostsWith("rules").map((name) => HOSTS[name].rules.globsKey);

/**
 * When a host's rule applies. Each host's key is read in any rule, since its meaning is plain.
 * `isOnByDefault` is for a rule that says nothing, which some hosts always load and others only when asked.
 */
export function readRule(header: Located, isOnByDefault: boolean): Routing {
  const globs = [...new Set(GLOB_KEYS.flatMap((key) => globsOf(partOf(header, key))))];
  const alwaysApply = textOf(partOf(header, "alwaysApply").value);
  const isAlways = alwaysApply === undefined ? isOnByDefault && globs.length === 0 : isTrue(alwaysApply);
  if (isAlways) return { host_rule: true, triggers: { always: true } };
  return { host_rule: true, ...(globs.length > 0 && { triggers: { globs } }) };
}

function globsOf(written: Located): string[] {
  return itemsOf(written).flatMap(({ value }) =>
    typeof value === "string" ? value.split("\n").flatMap(splitGlobs) : [],
  );
}
