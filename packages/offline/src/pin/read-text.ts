import { readFileSync } from "node:fs";
import { decodeText } from "@skillpress/model/decode";
import { errorCode, errorMessage, SkillpressError } from "@skillpress/model/error";

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };

/** A file that the user named, as any editor or shell may have saved it. */
export function readText(file: string): string {
  const { text, fault } = decodeText(readBytes(file));
  if (!fault) return text;
  throw new SkillpressError("unreadable-file", `${file}:${fault.line}: ${fault.cause}.`, {
    hint: "Save it as UTF-8.",
    details: { file, line: fault.line },
  });
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const cause = CAUSES[errorCode(error) ?? ""] ?? errorMessage(error);
    const code = errorCode(error) === "ENOENT" ? "path-not-found" : "unreadable-file";
    const hint = "Name a file that you may read, by its path from the working folder.";
    throw new SkillpressError(code, `Cannot read ${file}: ${cause}.`, { hint, exitCode: 2, details: { file } });
  }
}
