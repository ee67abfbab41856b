import { join } from "node:path";
import { groupBy } from "@skillpress/model/collections";
import { countSeverity } from "@skillpress/model/diagnostic";
import { CHECKSUMS_FILE, PACK_FILE } from "@skillpress/model/layout";
import { compareText, formatNumber, listWords, plural } from "@skillpress/model/text";
import { DISCOVERY_FOLDER, HOSTS_FOLDER, ZIP_FOLDER } from "@skillpress/pack/layout";
import type { PackResult } from "@skillpress/pack/pack";
import { pad, widest } from "../../print/layout.ts";
import { harmless, type Style } from "../../print/terminal.ts";

const STALE_NAMED = 3;
const SKILLS_NAMED = 3;

export function countWarnings({ diagnostics, stale }: PackResult): number {
  return countSeverity(diagnostics, "warning") + Math.sign(stale.length);
}

export function formatStale(stale: readonly string[], style: Style): string {
  if (stale.length === 0) return "";
  const named = stale.slice(0, STALE_NAMED).map(harmless);
  if (stale.length > STALE_NAMED) named.push(plural(stale.length - STALE_NAMED, "other file"));
  const message = `The build is out of date: it lacks the changes to ${listWords(named, "and")}.`;
  const hint = `  ${style.green("hint")}: Run \`skillpress build\`, then pack again.`;
  return `${style.yellow(style.bold("warning"))}: ${style.bold(message)}\n${hint}\n\n`;
}

export function formatSummary(result: PackResult, out: string, style: Style): string {
  const { ok, name, version, tarball, files, skills, packages = [] } = result;
  const warnings = countWarnings(result);
  if (!ok) {
    const errors = countSeverity(result.diagnostics, "error");
    const cause =
      errors > 0 ? plural(errors, "error") : `${plural(warnings, "warning")}, which --strict does not allow`;
    return `${style.red(style.bold("✗ Pack failed"))} with ${cause}. Nothing was written.\n`;
  }
  const refused = skills.filter(({ uploadable }) => !uploadable).length;
  const dropped = skills.filter(({ discovery }) => !discovery).length;
  const except = (count: number, fate: string): string =>
    count ? style.yellow(`, ${formatNumber(count)} ${fate}`) : "";
  const kilobytes = Math.ceil((files.find(({ path }) => path === tarball)?.bytes ?? 0) / 1000);
  const pack = result.layout === "packed" ? "the pack, for Skillpress 0.2 and later" : "the Prime pack";
  const rows = [
    [tarball, `${pack} (${formatNumber(kilobytes)} kB), with ${PACK_FILE} beside it`],
    ...(skills.length > 0
      ? [[`${ZIP_FOLDER}/`, plural(skills.length, "zip") + except(refused, "that claude.ai will refuse")]]
      : []),
    [`${DISCOVERY_FOLDER}/`, `a site of ${plural(skills.length - dropped, "skill")}${except(dropped, "left out")}`],
    ...(packages.length > 0
      ? [
          [
            `${HOSTS_FOLDER}/`,
            `a zip for ${listWords(
              packages.map(({ target }) => target),
              "and",
            )}`,
          ],
        ]
      : []),
    [CHECKSUMS_FILE, plural(files.length - 1, "file")],
  ].map(([path = "", detail]) => ({ path: harmless(join(out, path)), detail }));
  const width = widest(rows.map(({ path }) => path));
  const verdict = `${style.bold(style.green("✓ Packed"))} ${style.bold(harmless(name))} ${version}`;
  const lines = [
    verdict + (warnings > 0 ? `, with ${plural(warnings, "warning")}` : ""),
    "",
    ...rows.map(({ path, detail }) => `  ${style.cyan(pad(path, width))}  ${detail}`),
    ...formatBroughtIn(skills, style),
  ];
  return `${lines.join("\n")}\n`;
}

/** Every file that a skill's archives hold from outside its folder, since its author may not expect it there. */
function formatBroughtIn(skills: PackResult["skills"], style: Style): string[] {
  const copies = skills.flatMap(({ name, broughtIn }) => broughtIn.map((path) => ({ name, path })));
  const rows = [...groupBy(copies, ({ path }) => path)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, all]) => {
      const names = all.map(({ name }) => harmless(name));
      const takers = names.length > SKILLS_NAMED ? plural(names.length, "skill") : listWords(names, "and");
      return `    ${harmless(path)} ${style.dim(`into ${takers}`)}`;
    });
  return rows.length > 0 ? ["", "  Brought in from outside a skill's folder:", ...rows] : [];
}
