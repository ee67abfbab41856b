import { type Diagnostic, diagnostic, type Location, type Severity } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import type { Target } from "../targets.ts";

const HINTS = {
  "not-expressible": "Nothing is needed if it works without. Otherwise say it in the text, or leave this host out.",
  "loosened-restriction": "If the restriction matters, state it in the text too, or leave this host out.",
  "project-only": "Tell users to copy it from the package to the same path in their project.",
  changed: "To choose the result, write it so in the source.",
  "name-taken": "Give one of them another name, or name it under `exclude` in skillpress.yaml.",
  "missing-dependency": "Tell users to install both, or put both in one plugin.",
  "missing-file": "Check the path, and that the file is not ignored or excluded.",
} as const;

/** What is found while one host's packages are made. */
export class Findings {
  readonly diagnostics: Diagnostic[] = [];
  /** As messages call it. */
  readonly host: string;

  constructor(target: Target) {
    this.host = HOSTS[target].name;
  }

  add(severity: Severity, at: Location, kind: keyof typeof HINTS, message: string, hint: string = HINTS[kind]): void {
    this.diagnostics.push(diagnostic(severity, at, { rule: `package/${kind}`, message, hint }));
  }
}
