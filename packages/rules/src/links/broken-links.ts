import { posix } from "node:path";
import {
  lookUpAnchor,
  missingAnchor,
  missingFile,
  PathFinder,
  splitTarget,
  wasMeantAsAnchor,
  wasMeantAsFile,
  wrongCase,
} from "@skillpress/compiler/links";
import type { Citation } from "@skillpress/compiler/markdown";
import { baseName, folderOf, isCompanion } from "@skillpress/compiler/repo";
import { groupBy, oncePerObject } from "@skillpress/model/collections";
import type { Finding } from "@skillpress/model/diagnostic";
import { type CheckedFile, isShipped, type Repo } from "../repo.ts";
import type { Report } from "../rule.ts";

const TEMPLATE = /(?:^|[/._-])templates?[/.]/i;

/** Judges the links of the files that the compiler does not follow, such as READMEs, by the compiler's own tests. */
class LinkJudge {
  readonly #paths: PathFinder;
  readonly #filesByFolder: Map<string, string[]>;
  readonly #verdicts = new Map<Citation, Finding | undefined>();

  constructor(readonly repo: Repo) {
    this.#paths = new PathFinder(repo.corpus);
    this.#filesByFolder = groupBy(repo.corpus.paths(), folderOf);
  }

  verdict(file: CheckedFile, citation: Citation): Finding | undefined {
    if (!this.#verdicts.has(citation)) this.#verdicts.set(citation, this.#judge(file, citation));
    return this.#verdicts.get(citation);
  }

  #judge(file: CheckedFile, citation: Citation): Finding | undefined {
    const { path: written, anchor } = splitTarget(citation.target);
    const isMeant = wasMeantAsFile(citation, written, file.path, this.#paths);
    // A changelog rightly names files that have gone.
    if (citation.type !== "link" && (!isMeant || /^change_?log/i.test(baseName(file.path)))) return undefined;
    const found = written === "" ? { path: file.path } : this.#paths.find(file.path, written);
    if (!found)
      return isMeant && !this.#isElsewhere(file, citation, written) ? this.#missing(file.path, written) : undefined;
    if (found.wrongCase) return wrongCase(written, found.path);

    const target = this.repo.files.get(found.path);
    if (!anchor || !target || lookUpAnchor(target.anchors, anchor) || !wasMeantAsAnchor(citation, anchor))
      return undefined;
    return missingAnchor(anchor, target === file ? "this file" : target.path, target.anchors);
  }

  /** A template's links hold where it is copied to, and a backticked path may speak of another skill's file. */
  #isElsewhere(file: CheckedFile, { type }: Citation, written: string): boolean {
    if (type !== "link") return this.#paths.namesakes(written).some((path) => path.endsWith(`/${written}`));
    return TEMPLATE.test(file.path) && !isCompanion(file.path);
  }

  #missing(from: string, written: string): Finding | undefined {
    const meant = posix.join(folderOf(from), written);
    // `../../issues` is a page on GitHub, and a site generator serves guide.md as `./guide` or `guide.html`.
    if (meant.startsWith("../") || this.#paths.find(from, `${written.replace(/\.html$|\/$/, "")}.md`)) return undefined;
    return missingFile(written, from, this.#paths, this.#filesByFolder.get(folderOf(meant)) ?? []);
  }
}

const judgeOf = oncePerObject((repo: Repo) => new LinkJudge(repo));

/** One rule's share of the broken links in a file that is not compiled. */
export function* brokenLinks(rule: string, file: CheckedFile, repo: Repo): Iterable<Report> {
  if (file.role) return;
  const judge = judgeOf(repo);
  for (const citation of file.citations) {
    const finding = judge.verdict(file, citation);
    if (finding?.rule !== rule) continue;
    const at = { line: citation.line, column: citation.column };
    yield { at, message: finding.message, hint: finding.hint, severity: isShipped(file) ? undefined : "note" };
  }
}
