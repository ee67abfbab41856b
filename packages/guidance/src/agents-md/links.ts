import { posix } from "node:path";
import { splitTarget } from "@skillpress/compiler/links";
import type { Citation } from "@skillpress/compiler/markdown";
import { isPlaceholder } from "./claims/mentions.ts";
import type { Guide } from "./guide.ts";

interface Link {
  citation: Citation;
  /** From the root. */
  path: string;
  anchor?: string;
}

/** The links that stay inside the repo. */
export function linksOf({ citations, folder, path: own }: Guide): Link[] {
  return citations.flatMap((citation) => {
    const { path: written, anchor } = splitTarget(citation.target);
    if (citation.type !== "link" || citation.doubtful || isPlaceholder(written)) return [];
    const path = written === "" ? own : posix.join(written.startsWith("/") ? "." : folder, written, ".");
    return /^\.\.(?:\/|$)/.test(path) ? [] : { citation, path: path === "." ? "" : path, anchor };
  });
}
