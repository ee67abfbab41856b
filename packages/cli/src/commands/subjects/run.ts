import { writeSubjects } from "@skillpress/model/formats/subjects";
import { Build } from "@skillpress/runtime/build";
import { subjects } from "@skillpress/runtime/catalogue";
import { printCorpusText, printJson } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions {
  skill?: string;
  dir: string;
}

export function run({ dir, skill, json }: Options): ExitCode {
  const files = subjects(new Build(dir), skill);
  if (json) printJson({ files });
  else printCorpusText(writeSubjects(files));
  return 0;
}
