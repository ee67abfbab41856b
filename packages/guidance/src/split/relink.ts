import { posix } from "node:path";
import { lookUpAnchor, splitTarget } from "@skillpress/compiler/links";
import { renderedText } from "@skillpress/compiler/markdown";
import { folderOf } from "@skillpress/compiler/repo";
import type { LineRange } from "@skillpress/model/atom";
import GithubSlugger from "github-slugger";
import type { Candidate } from "./candidates.ts";
import { type Document, holdsLine } from "./document.ts";
import { REFERENCES } from "./file-names.ts";
import type { Link } from "./links.ts";

export interface Move extends Candidate {
  path: string;
  pointer: string;
}

interface Address {
  path: string;
  anchor: string;
}

/** Knows where each anchor of SKILL.md ends up, and so what each link must say. */
export class Relinker {
  readonly #slugLines = new Map<string, number>();
  /** By a heading's line: its new slug in SKILL.md, and in the file that it moves to. */
  readonly #staying = new Map<number, string>();
  readonly #moved = new Map<number, string>();

  constructor(
    readonly skill: Document,
    readonly moves: readonly Move[],
    /** Whether a path in SKILL.md starts from the skill's folder, rather than from the plugin's or the repo's. */
    readonly startsAtSkill: (path: string) => boolean,
  ) {
    const own = new GithubSlugger();
    const sluggers = new Map(moves.map((move) => [move, new GithubSlugger()]));
    for (const { node, line, slug } of skill.headings) {
      const move = this.moveAt(line);
      const slugger = move && sluggers.get(move);
      this.#slugLines.set(slug, line);
      if (slugger) this.#moved.set(line, slugger.slug(renderedText(node)));
      if (!move || line <= move.stubEnd) this.#staying.set(line, own.slug(renderedText(node)));
    }
  }

  moveAt(line: number): Move | undefined {
    return this.moves.find(({ lines }) => holdsLine(lines, line));
  }

  /** What a link written in `writtenIn` must say once it is in `endsIn`. */
  destination({ url, typed }: Link, writtenIn: string, endsIn: string): string {
    const { path, anchor } = splitTarget(url);
    const isToSkill = (path === "" ? writtenIn : posix.join(folderOf(writtenIn), path)) === this.skill.path;
    const isMoved = writtenIn !== endsIn;
    const address = isToSkill && anchor ? this.#addressOf(anchor, isMoved) : undefined;
    if (!address) {
      if (!isMoved) return typed;
      if (isToSkill && path === "") return `../${this.skill.path}${typed}`;
      if (/^(?:[/$@{~<]|%7B)/i.test(url) || !this.startsAtSkill(path)) return typed;
      const rest = typed.replace(/^(?:\.\/)+(?=[^/])/, "");
      const sibling = new RegExp(`^${REFERENCES}/(?=[\\p{L}\\p{N}_][^:]*$)`, "u");
      return sibling.test(rest) ? rest.replace(sibling, "") : `../${rest}`;
    }
    const fragment = address.anchor === anchor ? typed.slice(typed.indexOf("#")) : `#${address.anchor}`;
    if (!isMoved && address.path === this.skill.path) return typed.replace(/#.*/s, () => fragment);
    return (address.path === endsIn ? "" : posix.relative(`/${folderOf(endsIn)}`, `/${address.path}`)) + fragment;
  }

  /** A moved section's own heading is in both files. A link that can stay as it is, does. */
  #addressOf(anchor: string, prefersMoved: boolean): Address | undefined {
    const range: LineRange | undefined = lookUpAnchor(this.skill.anchors, anchor);
    if (!range) return undefined;
    const marker = this.skill.markers.find((found) => found.anchor === anchor);
    const slug = [anchor, anchor.toLowerCase().replace(/^user-content-/, "")].find((name) => this.#slugLines.has(name));
    const slugLine = marker || slug === undefined ? undefined : this.#slugLines.get(slug);
    const line = marker?.line ?? slugLine ?? range[0];
    const move = this.moveAt(line);
    const leaves = move !== undefined && (prefersMoved || line > move.stubEnd);
    const renamed = slugLine === undefined ? undefined : (leaves ? this.#moved : this.#staying).get(slugLine);
    return { path: leaves ? move.path : this.skill.path, anchor: renamed && renamed !== slug ? renamed : anchor };
  }
}
