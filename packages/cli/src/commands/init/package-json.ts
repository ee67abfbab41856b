import { readJsonFile } from "@skillpress/compiler/config";
import { isRecord } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { listWords } from "@skillpress/model/text";
import { VERSION } from "../../version.ts";
import { addJsonProperty } from "./add-json-property.ts";
import { type Change, kept, readToEdit, type Warning } from "./change.ts";

/** The name of the script that runs each command. */
export interface Scripts {
  build: string;
  check: string;
}

interface PackageJsonPlan {
  change: Change;
  scripts: Scripts;
  hadDependency: boolean;
  warnings: Warning[];
}

const FILE = "package.json";
/** It has no name or version, since the pack would take them. */
const NEW_FILE = '{\n  "private": true\n}\n';
const DEPENDENCY_GROUPS = ["dependencies", "devDependencies", "optionalDependencies"];

/** `hasWorkflow` means that no new workflow will call the scripts, so any that runs the command will do. */
export function planPackageJson(root: string, hasWorkflow: boolean, pluginFlag = ""): PackageJsonPlan {
  const before = readToEdit(root, FILE);
  const data = readPackage(before ?? Buffer.from(NEW_FILE));
  const [, bom = "", body = ""] = /^(\ufeff*)(.*)$/s.exec(before?.toString() ?? NEW_FILE) ?? [];
  let text = body;
  const added: string[] = [];
  const add = (group: string, key: string, value: string, label: string): void => {
    if (!data[group]) text = addJsonProperty(text, [], group, {});
    data[group] ??= {};
    text = addJsonProperty(text, [group], key, value);
    added.push(label);
  };

  const existing = (data.scripts ?? {}) as Record<string, unknown>;
  const warnings: Warning[] = [];
  const scriptFor = (command: keyof Scripts): string => {
    const own = Object.keys(existing).filter((name) => runs(String(existing[name]), command, hasWorkflow));
    const name = own.includes(command) ? command : (own[0] ?? freeName(command, existing));
    if (own.length === 0) add("scripts", name, `skillpress ${command}${pluginFlag}`, `the "${name}" script`);
    else if (!String(existing[name]).includes(pluginFlag)) {
      const message = `Add${pluginFlag} to the "${name}" script, and to \`skillpress pack\` in any workflow that you have.`;
      warnings.push({ code: "plugins-not-run", message });
    }
    return name;
  };
  const scripts = { build: scriptFor("build"), check: scriptFor("check") };
  const hadDependency = DEPENDENCY_GROUPS.some((group) => isRecord(data[group]) && "skillpress" in data[group]);
  if (!hadDependency) add("devDependencies", "skillpress", `^${VERSION}`, "the dev dependency");

  if (added.length === 0)
    return { change: kept(FILE, "has the scripts and the dependency"), scripts, hadDependency, warnings };
  const state = before ? "updated" : "created";
  const change: Change = { path: FILE, state, detail: listWords(added, "and"), bytes: Buffer.from(bom + text) };
  return { change, scripts, hadDependency, warnings };
}

function readPackage(bytes: Uint8Array): Record<string, unknown> {
  const refusal = (place: string, cause: string): SkillpressError =>
    new SkillpressError("invalid-package-json", `${place} cannot be added to: ${cause}.`, {
      hint: "Mend it, and run init again. Nothing was changed.",
    });
  if (decodeText(bytes).encoding.startsWith("utf-16")) throw refusal(FILE, "it is UTF-16, and npm reads only UTF-8");
  const json = readJsonFile(bytes);
  if ("cause" in json) throw refusal(`${FILE}:${json.line}:${json.column}`, json.cause);
  const odd = ["scripts", "devDependencies"].find((group) => group in json.data && !isRecord(json.data[group]));
  if (odd) throw refusal(FILE, `"${odd}" is not an object`);
  return json.data;
}

/** A workflow passes further flags to the script, and expects it to end, with the build in `dist/`. */
function runs(script: string, command: string, inAnyWay: boolean): boolean {
  if (inAnyWay) return script.includes(`skillpress ${command}`);
  const isSimple = new RegExp(`^(?:npx )?skillpress ${command}(?: \\.)?(?: --[^&|;<>]*)?$`).test(script.trim());
  return isSimple && !/ --(?:out|watch|fix|update-baseline|json|explain)\b/.test(script);
}

/** A name is also taken if a `pre` or `post` script would run with it. */
function freeName(command: string, scripts: Record<string, unknown>): string {
  const isTaken = (name: string): boolean => ["", "pre", "post"].some((hook) => Object.hasOwn(scripts, hook + name));
  let name = isTaken(command) ? `skills:${command}` : command;
  for (let count = 2; isTaken(name); count++) name = `skills:${command}:${count}`;
  return name;
}
