import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { childPath } from "@skillpress/compiler/repo";
import { positionAt } from "@skillpress/model/decode";
import { countSeverity, type Diagnostic } from "@skillpress/model/diagnostic";
import { errorCode, SkillpressError } from "@skillpress/model/error";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { replaceFile } from "@skillpress/model/replace-file";
import { plural } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { type BudgetName, DEFAULT_BUDGET } from "../evidence/budgets.ts";
import { refuseOverBudget } from "./budget.ts";
import { compose, type Source } from "./compose.ts";
import { GUIDE_FILE } from "./contract.ts";
import { type Guide, readGuide } from "./guide.ts";
import { scopeFolder } from "./scope-folder.ts";
import { SIGNATURE } from "./signature.ts";
import { judgeGuide } from "./validate.ts";
import type { Workspace } from "./workspace.ts";

export interface ApplyOptions {
  scope?: string;
  budget?: BudgetName;
  /** Replace an unmanaged file. */
  adopt?: boolean;
  dryRun?: boolean;
}

export interface Applied {
  file: string;
  state: "created" | "updated" | "adopted" | "unchanged";
  written: boolean;
  tokens: number;
  free_region: "kept" | "new";
  /** Where the text of an adopted file is kept. */
  backup?: string;
  /** Their lines are those of the new file. */
  diagnostics: Diagnostic[];
}

/** The refusal of a draft. */
export class InvalidDraft extends SkillpressError {
  constructor(
    readonly diagnostics: Diagnostic[],
    readonly file: string,
  ) {
    const errors = plural(countSeverity(diagnostics, "error"), "error");
    super("invalid-draft", `${file} was not written, because of ${errors}.`, {
      hint: "Mend what is listed, and apply the draft again.",
      details: { diagnostics },
    });
  }
}

/** These are mended by `compose`, so a draft need not get them right. */
const SUPPLIED = /^agents-md\/(?:missing-free-region|missing-signature|unwanted-signature|final-newline)$/;

export function apply(workspace: Workspace, draftBytes: Uint8Array, options: ApplyOptions = {}): Applied {
  const { root, project } = workspace;
  const file = childPath(scopeFolder(root, options.scope), GUIDE_FILE);
  const read = (bytes: Uint8Array): Source => ({ bytes, guide: readGuide(file, bytes, project.processor) });
  const oldBytes = readExisting(root, file);
  const old = oldBytes && read(oldBytes);
  if (old) refuseUnsafe(old.guide, options.adopt);

  const draft = read(draftBytes);
  if (draft.guide.isParsed && !draft.guide.sections.some(({ name }) => name !== "Free Region")) throw emptyDraft();
  refuseOverBudget(draft.guide, options.budget ?? DEFAULT_BUDGET);
  const judge = (guide: Guide): Diagnostic[] => {
    project.guides.set(guide.folder, guide);
    return judgeGuide({ ...guide, isManaged: true }, workspace);
  };
  const draftFaults = [...workspace.configFaults, ...judge(draft.guide)].filter(({ rule }) => !SUPPLIED.test(rule));
  if (countSeverity(draftFaults, "error") > 0 || !draft.guide.isParsed) throw new InvalidDraft(draftFaults, file);

  const keeper = [old, draft].find((source) => source?.guide.freeRegion);
  const signature = project.signing.wanted ? (signatureOf(draft) ?? signatureOf(old) ?? SIGNATURE) : "";
  const { bytes, guide } = read(compose(draft.guide, keeper, signature));
  const diagnostics = judge(guide);
  // The draft is sound, so of what the Free Region adds, only its size is the author's to make up for.
  if (diagnostics.some(({ rule, severity }) => severity === "error" && rule.endsWith("too-long")))
    throw new InvalidDraft(diagnostics, file);

  const state = stateAfter(old, bytes);
  const written = !options.dryRun && state !== "unchanged";
  const backup = written && old && state === "adopted" ? keepBackup(root, file, old.bytes) : undefined;
  if (written) replaceFile(join(root, file), bytes);
  const tokens = countTokens(guide.lines.text);
  return { file, state, written, tokens, free_region: old?.guide.freeRegion ? "kept" : "new", backup, diagnostics };
}

function stateAfter(old: Source | undefined, bytes: Uint8Array): Applied["state"] {
  if (!old) return "created";
  if (!old.guide.isManaged) return "adopted";
  return Buffer.compare(old.bytes, bytes) === 0 ? "unchanged" : "updated";
}

function signatureOf(source: Source | undefined): string | undefined {
  const { lines, signatureLine } = source?.guide ?? {};
  return signatureLine ? lines?.slice([signatureLine, lines.count]) : undefined;
}

/** Read from the disk, since a file that git ignores has a Free Region to lose too. */
function readExisting(root: string, file: string): Uint8Array | undefined {
  const path = join(root, file);
  if (pathInside(root, realFuturePath(path)) === undefined) {
    throw new SkillpressError("path-outside-root", `${file} leads out of the root through a symlink.`, {
      hint: "Run the command in the repo that holds the file.",
      exitCode: 2,
    });
  }
  return lstatSync(path, { throwIfNoEntry: false }) && readFileSync(path);
}

/** Refuses wherever replacing the file could lose what a maintainer wrote. */
function refuseUnsafe(
  { path, isParsed, fault, isManaged, freeRegion, freeHeadings, sections, lines }: Guide,
  adopt = false,
): void {
  const unclear = (line: number, cause: string, hint: string): SkillpressError =>
    new SkillpressError("unclear-free-region", `${path}:${line}: ${cause} The file was left as it is.`, {
      hint,
      details: { file: path, line },
    });
  if (fault && !isParsed) throw unclear(fault.line, fault.message, fault.hint ?? "Mend the file.");
  if (!isManaged && !adopt) {
    throw new SkillpressError(
      "unmanaged-file",
      `${path} has no Free Region and no signature, so it was left as it is.`,
      {
        hint: `If its maintainers want it replaced, add --adopt. The old text is kept in ${path}.bak.`,
        details: { file: path },
      },
    );
  }
  const stray = freeHeadings.find(({ lines: [line] }) => line !== freeRegion?.[0]);
  if (stray) {
    const hint = "Put the maintainers' text under one `## Free Region` heading.";
    throw unclear(stray.lines[0], `This Free Region is ${freeRegion ? "not the only one" : "not at level 2"}.`, hint);
  }
  const hidden = freeRegion || !isManaged ? -1 : lines.text.search(/^[ \t]*#{1,6} *free region/im);
  if (hidden >= 0) {
    const hint = "Close any fence or comment above it, and write it as `## Free Region`.";
    throw unclear(positionAt(lines.text, hidden).line, "This looks like the Free Region, but is not a heading.", hint);
  }
  const following = sections.filter(({ at }) => freeRegion && at.line > freeRegion[1]);
  const doubtful = following.find(({ name }, index) => index > 0 || name !== "Further context");
  if (doubtful) {
    throw unclear(
      doubtful.at.line,
      `"${doubtful.heading.prose}" is below the Free Region, and may be the maintainers'.`,
      "If it is, make it a `###` heading inside the Free Region. If not, remove it or move it above.",
    );
  }
}

function emptyDraft(): SkillpressError {
  return new SkillpressError("empty-draft", "The draft has no sections, so nothing was written.", {
    hint: "Give --draft a Markdown file with `##` sections, or pipe one in.",
  });
}

function keepBackup(root: string, file: string, bytes: Uint8Array): string {
  for (let count = 1; ; count++) {
    const backup = `${file}.bak${count > 1 ? count : ""}`;
    try {
      writeFileSync(join(root, backup), bytes, { flag: "wx", flush: true });
      return backup;
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    }
  }
}
