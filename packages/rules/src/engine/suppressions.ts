import { append } from "@skillpress/model/collections";
import { type Diagnostic, FileReport } from "@skillpress/model/diagnostic";
import { readSuppressions, SUPPRESSION_PREFIX, type Suppression } from "@skillpress/model/markdown/suppressions";
import { INFERRED_EDGES } from "@skillpress/model/verbs";
import type { CheckedFile } from "../repo.ts";
import type { Rule } from "../rule.ts";
import { covers, misnomer, ruleNames } from "./names.ts";

const RULE = "input/invalid-suppression";

/** The `skillpress-disable-…` comments of one file. */
export class Suppressions {
  /** The rules that each comment names, by the line that it speaks of. None stands for all. */
  readonly #byLine = new Map<number | "file", string[][]>();
  readonly #report: FileReport;

  constructor(
    { path, lines, frontmatter }: Pick<CheckedFile, "path" | "lines" | "frontmatter">,
    rules: readonly Rule[],
  ) {
    this.#report = new FileReport(path);
    for (const comment of readSuppressions(lines.text, frontmatter?.range)) this.#add(comment, rules);
  }

  get faults(): Diagnostic[] {
    return this.#report.diagnostics;
  }

  hides({ rule, line }: Diagnostic): boolean {
    const lists = [...(this.#byLine.get("file") ?? []), ...(this.#byLine.get(line) ?? [])];
    return lists.some((names) => names.length === 0 || covers(names, rule));
  }

  #add({ directive, names, subject, ...at }: Suppression, rules: readonly Rule[]): void {
    const fault = (finding: { message: string; hint: string }): void =>
      this.#report.add("warning", at, { rule: RULE, ...finding });
    if (subject === undefined) {
      fault({
        message: `"${directive}" is not a suppression comment, so it does nothing.`,
        hint: `Write ${SUPPRESSION_PREFIX}-next-line or ${SUPPRESSION_PREFIX}-file.`,
      });
      return;
    }
    const known = ruleNames(rules);
    for (const name of names) {
      const unknown = misnomer(name, { ...known, names: [...known.names, INFERRED_EDGES] });
      if (unknown) fault(unknown);
      else if (rules.some(({ id, unsuppressible }) => id === name && unsuppressible))
        fault({ message: `A comment cannot switch off ${name}.`, hint: "Mend the fault, and remove the comment." });
    }
    append(this.#byLine, subject, names);
  }
}
