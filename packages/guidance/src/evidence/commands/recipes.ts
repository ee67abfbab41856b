/** A rule of a Makefile, or a recipe of a justfile. */
export interface Recipe {
  /** In a make target, `%` stands for anything, and so for a variable that is not known. */
  names: string[];
  /** What follows the colon. */
  needs: string;
  steps: string[];
}

const MAKE_HEADER = /^((?:\\:|[^:=#\\])+)::?(?![:=])([^#]*)/;
const JUST_HEADER = /^@?([\w-]+)(?: [^:]*)?:(?!=)([^#]*)/;

export function makeRules(text: string): Recipe[] {
  const joined = joinLines(text);
  const variables = new Map(
    [...joined.matchAll(/^(\w+) *[:?]*= *([^\n#]*)/gm)].map(([, name, value]) => [name, value]),
  );
  const expand = (names: string): string =>
    names.replace(/\$[({](\w+)[)}]/g, (whole, name) => variables.get(name) ?? whole).replace(/\$[({][^$)}]*[)}]/g, "%");
  // Only a tab starts a step, so a rule in a conditional may be indented with spaces.
  return recipesIn(joined, MAKE_HEADER, /^\t/, (names) =>
    (expand(names).match(/\S+/g) ?? []).map((name) => name.replaceAll("\\:", ":")),
  );
}

export function justRecipes(text: string): Recipe[] {
  return recipesIn(joinLines(text), JUST_HEADER, /^\s/, (name) => [name]);
}

function joinLines(text: string): string {
  return text.replace(/\\\n[ \t]*/g, " ");
}

function recipesIn(text: string, header: RegExp, step: RegExp, namesIn: (text: string) => string[]): Recipe[] {
  const found: Recipe[] = [];
  let steps: string[] = [];
  for (const line of text.split("\n")) {
    if (/^\s*(?:@?#|$)|^ *(?:ifn?eq|ifn?def|else|endif)\b/.test(line)) continue;
    if (step.test(line)) {
      steps.push(line.trim().replace(/^[@+-]+/, ""));
      continue;
    }
    steps = [];
    const [, names, needs = ""] = header.exec(line) ?? [];
    if (names) found.push({ names: namesIn(names), needs: needs.trim(), steps });
  }
  return found;
}
