import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { readNamedFile } from "@skillpress/model/named-path";

const HINT = "Name a file that you may read, by its path from the working folder.";

/** A file that the user named, as any editor or shell may have saved it. */
export function readText(file: string): string {
  const { text, fault } = decodeText(readNamedFile(file, HINT));
  if (!fault) return text;
  throw new SkillpressError("unreadable-file", `${file}:${fault.line}: ${fault.cause}.`, {
    hint: "Save it as UTF-8.",
    details: { file, line: fault.line },
  });
}
