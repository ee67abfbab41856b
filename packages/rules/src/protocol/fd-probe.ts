const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;
const FD = /^[\s({]*(?:\w+=\S*\s+)*(?:\S*\/)?(?:fd|fdfind)(?:\s|$)/;
/** With these, fd's status does say whether it found anything. */
const REPORTS_MATCHES = /\s(?:--quiet|--has-results|-[HILsiFagpul1]*q[a-zA-Z]*)(?=\s|$)/;
/** They succeed on empty input, and so pass nothing on of what fd found. */
const NEVER_FAILS = /^\s*(?:wc|head|tail|cat|sort|uniq|tr|cut|tee)(?:\s|$)/;

/** Whether a shell command relies on the status of an `fd` that succeeds when it finds nothing. */
export function isBareFd(probe: string): boolean {
  // What is quoted or substituted is an argument, and its status is not the command's.
  const shape = probe.replace(QUOTED, "_").replace(/\$\([^()]*\)|`[^`]*`/g, "_");
  const lastList = shape.split(/[;\n]/).findLast((list) => /\w/.test(list)) ?? "";
  return lastList.split(/&&|\|\|/).some((pipeline) => {
    const [first = "", ...rest] = pipeline.split("|");
    return FD.test(first) && !REPORTS_MATCHES.test(first) && rest.every((command) => NEVER_FAILS.test(command));
  });
}
