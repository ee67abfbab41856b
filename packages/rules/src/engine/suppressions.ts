import { firstLine, walkTree } from "@skillpress/compiler/markdown";
import { append } from "@skillpress/model/collections";
import { type Diagnostic, FileReport, type Position } from "@skillpress/model/diagnostic";
import { INFERRED_EDGES } from "@skillpress/model/verbs";
import type { CheckedFile } from "../repo.ts";
import type { Rule } from "../rule.ts";
import { covers, misnomer, ruleNames } from "./names.ts";

interface Comment extends Position {
  lastLine: number;
  text: string;
}

type Commented = Pick<CheckedFile, "path" | "lines" | "tree" | "frontmatter" | "data">;

const PREFIX = "skillpress-disable";
const RULE = "input/invalid-suppression";

/** The `skillpress-disable-…` comments of one file. */
export class Suppressions {
  /** The rules that each comment names, by the line that it speaks of. None stands for all. */
  readonly #byLine = new Map<number | "file", string[][]>();
  readonly #report: FileReport;

  constructor(file: Commented, rules: readonly Rule[]) {
    this.#report = new FileReport(file.path);
    if (!file.lines.text.includes(PREFIX)) return;
    const comments = [...yamlComments(file), ...htmlComments(file)];
    // Last first, so that a stack of comments all speak of the line below the stack.
    const subjects = new Map<number, number>();
    for (const comment of comments.reverse()) {
      let next = comment.lastLine + 1;
      while (next < file.lines.count && file.lines.isBlank(next)) next++;
      const subject = subjects.get(next) ?? next;
      if (/^\s*(?:#|<!--)/.test(file.lines.at(comment.line))) subjects.set(comment.line, subject);
      this.#read(comment, subject, rules);
    }
  }

  get faults(): Diagnostic[] {
    return this.#report.diagnostics;
  }

  hides({ rule, line }: Diagnostic): boolean {
    const lists = [...(this.#byLine.get("file") ?? []), ...(this.#byLine.get(line) ?? [])];
    return lists.some((names) => names.length === 0 || covers(names, rule));
  }

  #read(comment: Comment, subject: number, rules: readonly Rule[]): void {
    const fault = (finding: { message: string; hint: string }): void =>
      this.#report.add("warning", comment, { rule: RULE, ...finding });
    const [directive, ...names] = comment.text.split(/\s--(?:\s|$)/, 1)[0]?.match(/[^\s,:]+/g) ?? [];
    if (directive !== `${PREFIX}-file` && directive !== `${PREFIX}-next-line`) {
      fault({
        message: `"${directive}" is not a suppression comment, so it does nothing.`,
        hint: `Write ${PREFIX}-next-line or ${PREFIX}-file.`,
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
    const key = directive === `${PREFIX}-file` ? "file" : subject;
    append(this.#byLine, key, names);
  }
}

function* yamlComments({ frontmatter, lines, data }: Commented): Generator<Comment> {
  if (!frontmatter) return;
  const values = JSON.stringify(data);
  for (let line = frontmatter.range.open + 1; line < frontmatter.range.close; line++) {
    const [whole, indent = "", text = ""] = /^(\s*)#\s*(skillpress-disable.*)/.exec(lines.at(line)) ?? [];
    // Inside a block of text, such a line is part of the value.
    if (!whole || (indent && values.includes(JSON.stringify(whole.trim()).slice(1, -1)))) continue;
    yield { line, column: indent.length + 1, lastLine: line, text };
  }
}

function htmlComments({ tree, lines }: Commented): Comment[] {
  const comments: Comment[] = [];
  const lineEnds = (text: string): number => text.split("\n").length - 1;
  walkTree(tree, (node) => {
    if (node.type !== "html") return true;
    let line = firstLine(node);
    for (const piece of node.value.split(/(?=<!--)/)) {
      const [whole, text = ""] = /^<!--\s*(skillpress-disable.*?)-->/s.exec(piece) ?? [];
      if (whole)
        comments.push({
          line,
          column: lines.at(line).indexOf("<!--") + 1 || 1,
          lastLine: line + lineEnds(whole),
          text,
        });
      line += lineEnds(piece);
    }
    return false;
  });
  return comments;
}
