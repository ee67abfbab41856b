import { CLAUSES } from "@skillpress/compiler/markdown";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { KIND_NAMES, kindFields } from "@skillpress/model/kinds";
import { nearest } from "@skillpress/model/suggest";
import { VERB_NAMES } from "@skillpress/model/verbs";
import { isDeclaredExtra, protocolKeys } from "../protocol/extensions.ts";
import type { CheckedFile, Repo } from "../repo.ts";

const HOST_KEYS = new Set(hostsWith("keys").flatMap((name) => Object.keys(HOSTS[name].keys)));
const HOST_KEY_BY_LETTERS = new Map([...HOST_KEYS].map((key) => [lettersOf(key), key]));

/** What the compiler reads, with `-` or `_`. */
const OWN_KEYS = new Set<string>([
  ...["id", "kind", "version", "domain", "tags", "keywords", "status", "quality", "contract", "composition"],
  ...["triggers", "runtime", "ondemand", "libraries", "draft", "index"],
  ...VERB_NAMES,
  ...CLAUSES,
  ...KIND_NAMES.flatMap(kindFields),
]);

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

/** The keys of a skill or command that no host, no active extension and no part of Skillpress reads. */
export function unreadKeys(file: CheckedFile, repo: Repo): string[] {
  const ofProtocol = protocolKeys(file, repo);
  return Object.keys(file.data).filter(
    (key) =>
      !HOST_KEYS.has(key) &&
      !OWN_KEYS.has(key.replaceAll("_", "-")) &&
      !ofProtocol.has(key) &&
      // A body that mentions `allowed_tools` does not make a host read it.
      !(respeltKey(key) ? repo.allowExtra.has(key) : isDeclaredExtra(key, file, repo)),
  );
}

/** The host's key that differs from this one only in letter case and separators. */
export function respeltKey(key: string): string | undefined {
  return HOST_KEY_BY_LETTERS.get(lettersOf(key));
}

/** The host's key that this one is another spelling of, or a slip for. */
export function meantSkillKey(key: string, { data }: CheckedFile): string | undefined {
  const letters = lettersOf(key);
  // Short words are too close to each other (`mode`, `model`), and `description_zh` is a key of its own.
  const near =
    letters.length < 7 ? undefined : nearest(letters, HOST_KEY_BY_LETTERS.keys(), letters.length < 10 ? 1 : 2);
  const slip = near && !letters.startsWith(near) ? HOST_KEY_BY_LETTERS.get(near) : undefined;
  return respeltKey(key) ?? (slip && !Object.hasOwn(data, slip) ? slip : undefined);
}

/** The host's key that a short one is a letter away from, which is too little to call it misspelt. */
export function similarSkillKey(key: string, { data }: CheckedFile): string | undefined {
  const unused = [...HOST_KEYS].filter((known) => !Object.hasOwn(data, known));
  const sorted = (word: string): string => [...word].sort().join("");
  const isSlip = (known: string): boolean => known === `${key}s` || sorted(known) === sorted(key);
  return unused.find(isSlip) ?? (key.length > 4 ? nearest(key, unused, 1) : undefined);
}
