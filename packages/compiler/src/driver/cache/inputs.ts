import { groupBy, oncePerObject } from "@skillpress/model/collections";
import { errorCode } from "@skillpress/model/error";
import { compareText } from "@skillpress/model/text";
import { digestOf } from "../../digest.ts";
import type { FileSystem } from "../../discover/file-system.ts";

type Question = keyof FileSystem;
type Answer<Asked extends Question> = ReturnType<FileSystem[Asked]>;

/**
 * Everything that a build asked of its file system, in order, with what it was told. A build reads in no other way,
 * so no input can be forgotten: while the answers are the same, so is the build.
 */
export type Inputs = [question: Question, path: string, answer: string, version?: string][];

const IN_BRIEF: { [Asked in Question]: (answer: Answer<Asked>) => string } = {
  // A watch session is given the same list again for each folder that is untouched.
  list: oncePerObject((entries: Answer<"list">) =>
    entries
      .map(({ name, type }) => `${name}/${type}`)
      .sort()
      .join("/"),
  ),
  follow: JSON.stringify,
  stat: ({ size, executable }) => `${size} ${executable}`,
  read: digestOf,
  ignored: (paths) => (paths ? digestOf(Buffer.from(paths.join("\0"))) : ""),
};

/** The same file system, which notes each question and its answer in `inputs`. */
export function recordingFileSystem(fileSystem: FileSystem, inputs: Inputs): FileSystem {
  const recording =
    <Asked extends Question>(question: Asked) =>
    (path: string): Answer<Asked> => {
      try {
        const answer = fileSystem[question](path) as Answer<Asked>;
        const version = question === "stat" ? (answer as Answer<"stat">).version : undefined;
        inputs.push([question, path, IN_BRIEF[question](answer), version]);
        return answer;
      } catch (error) {
        inputs.push([question, path, `failed: ${errorCode(error)}`]);
        throw error;
      }
    };
  return {
    list: recording("list"),
    follow: recording("follow"),
    stat: recording("stat"),
    read: recording("read"),
    ignored: recording("ignored"),
  };
}

export function inputsHold(inputs: Inputs, fileSystem: FileSystem): boolean {
  return editedFiles(inputs, fileSystem, () => false) !== undefined;
}

/**
 * Asks again, and gives the files whose content has changed. At any other difference, or one that is not `tolerated`,
 * it stops and gives nothing, so it never opens what a build would not.
 */
export function editedFiles(
  inputs: Inputs,
  fileSystem: FileSystem,
  tolerated: (file: string) => boolean,
): string[] | undefined {
  const again: Inputs = [];
  const recording = recordingFileSystem(fileSystem, again);
  const edited = new Set<string>();
  let untouched: string | undefined;
  for (const [question, path, answer, version] of inputs) {
    // A source is read directly after its stat.
    if (edited.has(path) || (question === "read" && path === untouched)) continue;
    try {
      recording[question](path);
    } catch {
      // A failure is an answer too, and has been noted.
    }
    const [, , newAnswer, newVersion] = again.pop() as Inputs[number];
    untouched = version !== undefined && version === newVersion ? path : undefined;
    if (newAnswer === answer) continue;
    if ((question !== "stat" && question !== "read") || !tolerated(path)) return undefined;
    edited.add(path);
  }
  return [...edited];
}

/**
 * `inputs`, with the answers that are in `newer`, and then its further questions. Nothing if a file has changed that
 * was not known to be `edited`.
 */
export function withAnswers(inputs: Inputs, newer: Inputs, edited: readonly string[]): Inputs | undefined {
  const unused = new Set(newer);
  const byPath = groupBy(newer, ([, path]) => path);
  let isOvertaken = false;
  const updated = inputs.map((input) => {
    const found = byPath.get(input[1])?.find(([question]) => question === input[0]);
    if (!found) return input;
    unused.delete(found);
    isOvertaken ||= found[2] !== input[2] && !edited.includes(input[1]);
    return found;
  });
  return isOvertaken ? undefined : [...updated, ...unused];
}

export function filesRead(inputs: Inputs): Set<string> {
  return new Set(inputs.flatMap(([question, path]) => (question === "read" ? path : [])));
}

/** The files that two builds read differently, or that only one of them read. */
export function changedFiles(before: Inputs, after: Inputs): string[] {
  // An edit that is linked alone leaves the other answers where they were.
  const contents = (inputs: Inputs, others: Inputs): Map<string, string> => {
    const read = inputs.filter((input, index) => input !== others[index] && input[0] === "read");
    return new Map(read.map(([, path, digest]) => [path, digest]));
  };
  const [old, current] = [contents(before, after), contents(after, before)];
  const paths = new Set([...old.keys(), ...current.keys()]);
  return [...paths].filter((path) => old.get(path) !== current.get(path)).sort(compareText);
}
