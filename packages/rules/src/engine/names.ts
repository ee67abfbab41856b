import { SkillpressError } from "@skillpress/model/error";
import { hostsWith } from "@skillpress/model/hosts/table";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords, oneLine } from "@skillpress/model/text";
import { EXTENSION_NAMES, TARGET_NAMES } from "../options.ts";
import type { Rule } from "../rule.ts";

/** The names that an option, the configuration or a comment may give for one kind of thing. */
export interface Vocabulary {
  noun: "target" | "extension" | "rule";
  names: readonly string[];
}

export const TARGETS: Vocabulary = { noun: "target", names: [...TARGET_NAMES, ...hostsWith("checkedAs")] };
export const EXTENSIONS: Vocabulary = { noun: "extension", names: EXTENSION_NAMES };

export function familyOf(id: string): string {
  return id.split("/", 1)[0] as string;
}

/** Whether a list of ids and families takes in a rule. */
export function covers(names: readonly string[], id: string): boolean {
  return names.includes(id) || names.includes(familyOf(id));
}

/** Plugins name their own rules, so any name in their family is taken on trust. */
export function isPluginRule(name: string): boolean {
  return familyOf(name) === "plugin";
}

export function ruleNames(rules: readonly Rule[]): Vocabulary {
  return { noun: "rule", names: [...new Set(rules.flatMap(({ id }) => [familyOf(id), id]))] };
}

/** What is wrong with a name, if anything. */
export function misnomer(name: string, { noun, names }: Vocabulary): { message: string; hint: string } | undefined {
  if (names.includes(name) || (noun === "rule" && isPluginRule(name))) return undefined;
  const inOtherFamily = names.find((known) => known.endsWith(`/${name.split("/").at(-1)}`));
  const listed = names.filter((known) => !known.includes("/"));
  return {
    message: `There is no ${noun} called "${oneLine(name)}".`,
    hint:
      didYouMean(inOtherFamily ?? name, names) ??
      `The ${noun === "rule" ? "families of rule" : noun}s are ${listWords(listed, "and")}.`,
  };
}

export function refuseUnknown(given: readonly string[] | undefined, vocabulary: Vocabulary): void {
  for (const name of given ?? []) {
    const fault = misnomer(name, vocabulary);
    if (fault)
      throw new SkillpressError(`unknown-${vocabulary.noun}`, fault.message, { hint: fault.hint, exitCode: 2 });
  }
}
