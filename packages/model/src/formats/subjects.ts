import { SUBJECTS_FILE } from "../layout.ts";
import { sortByText } from "../text.ts";
import { damagedBuild } from "./manifest.ts";

/** One line of the subject map, by which an agent shortlists files. */
export interface Subject {
  /** The id of the file's skill, or null outside any skill. */
  skill: string | null;
  path: string;
  subject: string;
}

const NO_SKILL = "-";

/** Tab-separated, so that `grep` and `cut` work on it, and in byte order. Subjects must be on one line. */
export function writeSubjects(subjects: readonly Subject[]): string {
  const lines = subjects.map(({ skill, path, subject }) => `${skill ?? NO_SKILL}\t${escaped(path)}\t${subject}\n`);
  return sortByText(lines, (line) => line).join("");
}

export function readSubjects(text: string): Subject[] {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [skill, path, subject] = line.split("\t");
      if (!skill || !path || subject === undefined) throw damagedBuild(`${SUBJECTS_FILE} is unreadable`);
      return { skill: skill === NO_SKILL ? null : skill, path: unescaped(path), subject };
    });
}

const ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

function escaped(path: string): string {
  return path.replace(/[\\\t\n\r]/g, (character) => ESCAPES[character] ?? character);
}

function unescaped(path: string): string {
  return path.replace(/\\[\\tnr]/g, (pair) => JSON.parse(`"${pair}"`));
}
