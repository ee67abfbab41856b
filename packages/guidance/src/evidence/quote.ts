import { oneLine } from "@skillpress/model/text";

const MAX_LENGTH = 160;
const LONGEST_WORD = 30;
const HIDDEN = "[redacted]";
const SECRET_NAME =
  "(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?<![a-z])(?:pass|pwd|auth|key|pat|dsn)|(?:api|access|private)key)";
/** A reference such as `$TOKEN` gives nothing away. */
const VALUE = String.raw`(?!["']?\$)(?:"[^"]*"?|'[^']*'?|[^\s"']+)`;

/** The first group of each is kept, and the rest of the match is hidden. */
const SECRETS = [
  /(:\/\/)[^\s/]+(?=@)/g,
  /(\/\/hooks\.[\w.]+\/|\/webhooks\/)[^\s"']+/g,
  /(\b(?:Bearer|Authorization: ?\w+) )(?!\$)[\w.~+/=-]{6,}/gi,
  new RegExp(String.raw`(${SECRET_NAME}(?:[_-]\w+)?["']?(?: ?= ?|": ?)|[\w][_-]${SECRET_NAME}: )${VALUE}`, "gi"),
  new RegExp(String.raw`((?:--[\w-]*|_auth|\.(?!key))${SECRET_NAME} )(?!-)${VALUE}`, "gi"),
  new RegExp(
    String.raw`(\b(?:login|sshpass|mysql\w*|twine)\b[^|;&]*? -p ?|\bcurl\b[^|;&]*? (?:-u|--user) ?)${VALUE}`,
    "g",
  ),
  /()\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?!config|package)|pypi-|xox[a-z]-|sk-|[sr]k_(?:live|test)_|AKIA|AIza|eyJ)(?=[\w.-]*[A-Z\d])[\w.-]{16,}/g,
  /()\b(?=[A-Za-z]*\d)[A-Za-z\d]{32,}/g,
];

/** The repo's own words as they may be shown: one short line, without anything that looks like a credential. */
export function quote(text: string, limit = MAX_LENGTH): string {
  const line = SECRETS.reduce(
    (rest, secret) => rest.replace(secret, `$1${HIDDEN}`),
    oneLine(text.slice(0, 8 * MAX_LENGTH)),
  );
  const characters = [...line];
  if (characters.length <= limit) return line;
  // At the end of a word, unless that would lose much, as in a script without spaces.
  const end = characters.lastIndexOf(" ", limit);
  return `${characters.slice(0, end > limit - LONGEST_WORD && end > 0 ? end : limit).join("")}…`;
}

export function quoteIfText(value: unknown): string | undefined {
  return (typeof value === "string" && quote(value)) || undefined;
}
