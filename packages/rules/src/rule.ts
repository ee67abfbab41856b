import type { Edit } from "@skillpress/model/apply-edits";
import type { Finding, Position, Severity } from "@skillpress/model/diagnostic";
import type { CheckOptions, TargetName } from "./options.ts";
import type { CheckedFile, Repo } from "./repo.ts";

export type { Edit };

/** What a rule finds. The engine adds the rule's id and severity. */
export interface Report extends Omit<Finding, "rule"> {
  at: Position;
  /** The file that is being checked, by default. */
  file?: string;
  /** Only where it is safe: it changes nothing but the fault. */
  fix?: Edit[];
  /** Set where this case weighs less than the rule's usual one, because the host puts up with it. */
  severity?: Severity;
  /** Set where the rule does not bind. It is then a note, whatever the configuration makes of the rule. */
  isAdvice?: boolean;
  /** Findings that give the same words here, under any rule, are shown as one that lists the places. */
  cause?: string;
  /** How plain this case is beside the others of its cause. The highest leads; 0 by default. */
  clarity?: number;
  /** The message that a baseline holds. Set where a rewording would otherwise lose the entries that users have. */
  recordedAs?: string;
}

export interface Example {
  /** A small repo, by path. */
  files: Record<string, string | Uint8Array>;
  /** Further files that only a disk can hold. Such an example is run in a temporary folder. */
  onDisk?: Record<string, { linkTo: string } | { zeroBytes: number } | "unreadable">;
  options?: Pick<CheckOptions, "targets" | "expectExtensions" | "allowExtra">;
  /** For a failing example: the files that `--fix` changes, as it leaves them. */
  fixed?: Record<string, string>;
}

/** A rule with neither check is one that the compiler raises while it reads and links. */
export interface Rule {
  /** `family/what-is-wrong`. Its file is `rules/family/what-is-wrong.ts`. */
  id: string;
  severity: Severity;
  /** Overrides `severity` while a target is active. */
  severityUnder?: Partial<Record<TargetName, Severity>>;
  /** One sentence that says what should hold. */
  summary: string;
  /** Markdown: what goes wrong otherwise, and what the rule leaves alone. */
  explanation: string;
  /** It runs only while one of these is active. */
  targets?: TargetName[];
  /** A team convention, which runs only when the configuration or `--rule` asks for it. */
  offByDefault?: true;
  /** No comment or per-path setting turns it off. */
  unsuppressible?: true;
  /** Rules that see the same fault. Their finding is dropped where this one reports at the same place. */
  supersedes?: string[];
  /** They are the rule's tests, and the first of each is shown in the reference. */
  examples: { failing: [Example, ...Example[]]; passing: [Example, ...Example[]] };
  /** Called for each Markdown file. */
  checkFile?(file: CheckedFile, repo: Repo): Iterable<Report>;
  /** Called once. Each report names its `file`. */
  checkRepo?(repo: Repo): Iterable<Report>;
}
