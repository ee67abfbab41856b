import { posix, win32 } from "node:path";

/** A probe that can be answered without a shell. */
export type Check =
  | { type: "folder" | "file" | "path"; path: string }
  | { type: "command"; name: string }
  | { type: "extension"; extensions: string[]; hidden: boolean; filesOnly: boolean };

/** A check, and how it joins the result of those before it. */
export interface Step {
  operator: "&&" | "||";
  check: Check;
}

/** An operator, or a word in which a shell would expand nothing. */
const TOKEN =
  /[ \t]*(?:(&&|\|\||\|)|(?:'([^'\n|&]*)'|"([^"$`\\\n|&]*)"|([\p{L}\p{M}\p{N}_.,:=@%+/-]+|[[\]]))(?![^ \t|&]))/uy;
const SILENCER = / (?:[12]?> ?\/dev\/null|2>&1)(?= |$)/g;
const PATH_TESTS = new Map<unknown, "folder" | "file" | "path">([
  ["-d", "folder"],
  ["-f", "file"],
  ["-e", "path"],
]);

/** Undefined unless the whole probe is made of known shapes: a guess could differ from what a shell would say. */
export function readProbe(probe: string): Step[] | undefined {
  // Silencing part of a pipeline would change its result.
  const text = /\| ?(?:wc|grep)\b/.test(probe) ? probe.replaceAll(" 2>/dev/null", "") : probe.replace(SILENCER, "");
  const commands = [{ operator: "&&" as Step["operator"], words: [] as string[] }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length; ) {
    const match = TOKEN.exec(text);
    if (!match) return undefined;
    const token = match.slice(1).find((group) => group !== undefined) as string;
    if (token === "&&" || token === "||") commands.push({ operator: token, words: [] });
    else commands.at(-1)?.words.push(token);
  }
  const steps = commands.map(({ operator, words }) => ({ operator, check: readCheck(words) }));
  return steps.every((step): step is Step => step.check !== undefined) ? steps : undefined;
}

function readCheck([program, ...args]: string[]): Check | undefined {
  if (program === "test") return readTest(args);
  if (program === "[" && args.at(-1) === "]") return readTest(args.slice(0, -1));
  if (program === "fd" || program === "fdfind") return readFd(args);
  const [flag, name = ""] = args;
  const isLookUp = program === "command" && flag === "-v" && args.length === 2 && /^\w[\w.+-]*$/.test(name);
  return isLookUp ? { type: "command", name } : undefined;
}

function readTest([flag, path, ...rest]: string[]): Check | undefined {
  const type = PATH_TESTS.get(flag);
  if (!type || !path || rest.length > 0) return undefined;
  // A build may come from anyone, so only --run-probes lets it look beyond the workspace.
  const leaves = win32.isAbsolute(path) || path.includes("\\") || posix.normalize(path).split("/")[0] === "..";
  return leaves ? undefined : { type, path };
}

function readFd(args: string[]): Check | undefined {
  const pipe = args.indexOf("|");
  if (pipe < 0) return undefined;
  const options = args.slice(0, pipe).flatMap((word) => (word.startsWith("--") ? word.split("=") : word));
  const check = { type: "extension" as const, extensions: [] as string[], hidden: false, filesOnly: false };
  let isCapped = false;
  for (let index = 0; index < options.length; index++) {
    const option = options[index];
    if (option === "-H" || option === "--hidden") check.hidden = true;
    else if (option === "-1") isCapped = true;
    else {
      const value = options[++index];
      if (value && (option === "-e" || option === "--extension")) check.extensions.push(value.replace(/^\./, ""));
      else if ((option === "-t" || option === "--type") && (value === "f" || value === "file")) check.filesOnly = true;
      else if (option === "--max-results" && value === "1") isCapped = true;
      else return undefined;
    }
  }
  const gate = args.slice(pipe + 1).join(" ");
  const asksForAny = gate === "grep -q ." || (isCapped && gate === "wc -l | grep -q 1");
  return asksForAny && check.extensions.length > 0 ? check : undefined;
}
