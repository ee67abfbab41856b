import { idProblem, toScope } from "@skillpress/model/ids";

/** A pack name as its author chose it, with or without the `@`. Undefined if it cannot be the scope of an id. */
export function exactScope(name: string): string | undefined {
  const scope = (name.startsWith("@") ? name : `@${name}`).normalize("NFC");
  return idProblem(`${scope}/atom`) ? undefined : scope;
}

export function packNameHint(name: string): string {
  return `Use letters, digits and hyphens, 64 bytes at most, as in "${toScope(name)}".`;
}
