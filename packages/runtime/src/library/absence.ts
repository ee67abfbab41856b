import { scopeOf } from "@skillpress/model/ids";

export interface Absence {
  /** A clause, such as "the pack @x is not installed". */
  cause: string;
  hint: string;
}

/** Why no atom has an id. `packFaults` are the warnings about packs that were passed over. */
export function absenceOf(id: string, hasScope: boolean, packFaults: readonly string[]): Absence {
  const scope = scopeOf(id);
  if (hasScope) {
    return { cause: `this version of ${scope} has no such atom`, hint: `Install a version of ${scope} that has it.` };
  }
  const fault = packFaults.find((warning) => warning.includes(`${scope} is `));
  if (fault) return { cause: `the pack ${scope} cannot be read`, hint: fault };
  return { cause: `the pack ${scope} is not installed`, hint: `Run \`skillpress install ${scope}\`.` };
}
