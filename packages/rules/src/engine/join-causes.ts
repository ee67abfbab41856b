import { groupBy } from "@skillpress/model/collections";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { plural } from "@skillpress/model/text";
import type { Fault } from "./inspect.ts";

/**
 * Makes one finding of those that share a cause and a severity: the clearest, with the others as `related`. It comes
 * last, so that comments, the baseline and `--fix` still see each place.
 */
export function joinCauses(faults: readonly Fault[]): Fault[] {
  const groups = groupBy(faults, (fault) => (fault.cause ? `${fault.diagnostic.severity} ${fault.cause}` : fault));
  return [...groups.values()].map((group) => {
    const [first, ...others] = group.toSorted((a, b) => (b.clarity ?? 0) - (a.clarity ?? 0)) as [Fault, ...Fault[]];
    if (others.length === 0) return first;
    const rest = others.map(({ diagnostic }) => diagnostic);
    return {
      diagnostic: join(first.diagnostic, rest),
      fix: group.every(({ fix }) => fix?.length) ? first.fix : undefined,
    };
  });
}

function join(first: Diagnostic, others: readonly Diagnostic[]): Diagnostic {
  const related = others.map(({ file, line, column, message }) => ({ file, line, column, message }));
  return {
    ...first,
    message: `${first.message} The same cause shows in ${plural(others.length, "more place")}.`,
    related: [...(first.related ?? []), ...related],
  };
}
