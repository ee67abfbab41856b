import { writeHarvest } from "@skillpress/model/formats/harvest";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { Build } from "@skillpress/runtime/build";
import { harvest } from "@skillpress/runtime/catalogue";
import { printCorpusText, printJson } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

export function run({ dir, skill, json }: ReaderOptions & { skill?: string }): ExitCode {
  const files = onLatestBuild(() => harvest(new Build(dir), skill));
  if (json) printJson({ files });
  else if (files.length === 0) process.stderr.write("There are no cards. `skillpress subjects` lists the files.\n");
  else printCorpusText(writeHarvest(files));
  return 0;
}
