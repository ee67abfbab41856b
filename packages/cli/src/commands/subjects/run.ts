import { writeSubjects } from "@skillpress/model/formats/subjects";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { Build } from "@skillpress/runtime/build";
import { subjects } from "@skillpress/runtime/catalogue";
import { printCorpusText, printJson } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

export function run({ dir, skill, json }: ReaderOptions & { skill?: string }): ExitCode {
  const files = onLatestBuild(() => subjects(new Build(dir), skill));
  if (json) printJson({ files });
  else printCorpusText(writeSubjects(files));
  return 0;
}
