import type { Settings } from "@skillpress/compiler/repo";
import type { Diagnostic, Severity } from "@skillpress/model/diagnostic";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { type CheckOptions, EXTENSION_NAMES, TARGET_NAMES, type TargetName } from "../options.ts";
import type { Repo } from "../repo.ts";
import type { Rule } from "../rule.ts";
import { covers, familyOf } from "./names.ts";

type Level = Severity | "off";
type Levels = Record<string, Level>;

const RANK: Record<Level, number> = { off: 0, note: 1, warning: 2, error: 3 };

/** Which rules run, and how much each finding weighs: options and configuration, merged. */
export class Policy {
  readonly choices: Pick<Repo, "targets" | "expectExtensions" | "allowExtra">;
  readonly #named: string[] | undefined;
  readonly #levels: Levels;
  readonly #overrides: { paths: ReturnType<typeof patternMatcher>; rules: Levels }[];

  constructor(options: CheckOptions, config: Settings["check"] = {}) {
    const given: string[] = options.targets?.length ? options.targets : (config.targets ?? []);
    const aliases = hostsWith("checkedAs").filter((name) => given.includes(name));
    const asked = [...given, ...aliases.map((name) => HOSTS[name].checkedAs)];
    const targets = TARGET_NAMES.filter((name) => asked.includes(name));
    const extensions = [...(options.expectExtensions ?? []), ...(config["expect-extensions"] ?? [])];
    this.choices = {
      targets: new Set(targets.length > 0 ? targets : ["spec"]),
      expectExtensions: new Set(EXTENSION_NAMES.filter((name) => extensions.includes(name))),
      allowExtra: new Set([...(options.allowExtra ?? []), ...(config["allow-extra"] ?? [])]),
    };
    this.#named = options.rules?.length ? options.rules : undefined;
    this.#levels = config.rules ?? {};
    this.#overrides = (config.overrides ?? []).map(({ paths, rules }) => ({ paths: patternMatcher(paths), rules }));
  }

  runs({ id, targets, offByDefault }: Pick<Rule, "id" | "targets" | "offByDefault">): boolean {
    if (this.#named) return covers(this.#named, id);
    if (targets && !targets.some((target) => this.choices.targets.has(target))) return false;
    const tables = [this.#levels, ...this.#overrides.map(({ rules }) => rules)];
    return !offByDefault || tables.some((levels) => (levels[id] ?? "off") !== "off");
  }

  /** A rule that is asked for by name brings its own target. */
  targetsFor({ targets = [] }: Rule): ReadonlySet<TargetName> {
    const active = this.choices.targets;
    return targets.length === 0 || targets.some((target) => active.has(target))
      ? active
      : new Set([...active, ...targets.slice(0, 1)]);
  }

  levelOf(found: Diagnostic, rule: Rule | undefined, isAdvice = false): Level {
    const { rule: id, file } = found;
    const underTargets = rule ? [...this.targetsFor(rule)].flatMap((target) => rule.severityUnder?.[target] ?? []) : [];
    const usual = underTargets.sort((a, b) => RANK[b] - RANK[a])[0] ?? found.severity;
    // An id wins over its family, and only an id switches on what is off by default.
    const apply = (level: Level, levels: Levels): Level =>
      levels[id] ?? (rule?.offByDefault && level === "off" ? level : (levels[familyOf(id)] ?? level));

    let level = apply(rule?.offByDefault ? "off" : usual, this.#levels);
    if (level === "off" && this.#named) level = usual;
    const floor = rule?.unsuppressible ? level : "off";
    for (const { paths, rules } of this.#overrides)
      if (file !== "." && paths.ignores(file)) level = apply(level, rules);
    if (isAdvice && level !== "off") return "note";
    return RANK[level] < RANK[floor] ? floor : level;
  }
}
