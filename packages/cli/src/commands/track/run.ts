import { type TrackAction, type TrackedDocument, track } from "@skillpress/offline/track/track";
import { harmless, harmlessLines, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions {
  repo?: string;
}

const COLOURS = { fresh: "green", stale: "red", unknown: "yellow" } as const;

export function run({ repo, json }: Options, action: TrackAction, files: string[]): ExitCode {
  const summaries = json ? process.stderr : process.stdout;
  const documents = track(action, files, {
    repo,
    onSummary: (file, summary) =>
      summaries.write(
        `${harmless(file)}, since it was last verified:\n${harmlessLines(summary).replace(/^/gm, "  ")}\n\n`,
      ),
  });
  if (json) printJson({ documents });
  else process.stdout.write(documents.map(describe).join(""));
  return action === "mark" || documents.every(({ state }) => state === "fresh") ? 0 : 1;
}

function describe({ file, state, stale_since, reason, updated }: TrackedDocument): string {
  const label = styleFor(process.stdout)[COLOURS[state]](state.padEnd(7));
  const since = state === "stale" ? ` since ${stale_since}` : "";
  return `${label} ${harmless(`${file}${since}${reason ? `: ${reason}` : ""}`)}${updated ? " (updated)" : ""}\n`;
}
