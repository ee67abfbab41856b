import { groupBy } from "@skillpress/model/collections";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import type { Target } from "@skillpress/model/hosts/targets";
import { listWords } from "@skillpress/model/text";

/** Makes one finding of those that differ only in the host that they name. */
export function joinFindings(byHost: ReadonlyMap<Target, { diagnostics: Diagnostic[] }>): Diagnostic[] {
  const all = [...byHost].flatMap(([target, { diagnostics }]) =>
    diagnostics.map((found) => ({ found, host: HOSTS[target].name as string })),
  );
  const alike = groupBy(all, ({ found: { file, line, column, rule, severity, message }, host }) =>
    [file, line, column, rule, severity, message.replaceAll(host, "\0")].join("\n"),
  );
  return [...alike.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { found } = first;
    const hosts = others.filter((other) => other.found.message !== found.message).map(({ host }) => host);
    if (hosts.length === 0) return found;
    return { ...found, message: `${found.message} The same holds for ${listWords([...new Set(hosts)], "and")}.` };
  });
}
