import { baseName, folderOf, isWithin } from "@skillpress/compiler/repo";
import type { Host } from "@skillpress/model/hosts/host";
import { HOSTS } from "@skillpress/model/hosts/table";
import { SKILL_FILE } from "@skillpress/pack/layout";
import type { Part, PartRole } from "../source/parts.ts";
import { isUserOnly } from "../translate/draft.ts";
import type { Findings } from "../translate/findings.ts";
import type { PackageFormat } from "../translate/format.ts";
import { portableName } from "../translate/names.ts";

/** A part, as one host gets it. */
export interface Placed {
  part: Part;
  /** A skill may become a command, and a command a skill. */
  as: PartRole;
  name: string;
  path: string;
  /** Where a skill's other files go. */
  folder?: string;
}

const ORDER: PartRole[] = ["skill", "command", "agent", "rule"];

/** Gives each part a name and a path that the host takes, and that no other has. */
export function placeParts(parts: Part[], format: PackageFormat, findings: Findings): Placed[] {
  const taken = new Map<string, Part>();
  return ORDER.flatMap((role) => ownVariantsFirst(parts, format).filter((part) => part.role === role)).flatMap(
    (part) => {
      const as = roleOn(format, part);
      const group = part.group.map((folder) => portableName(folder));
      const own = portableName(part.name, ...(part.role === "skill" ? [baseName(folderOf(part.path))] : []));
      const kind = as === "command" && format.commandsAreSkills ? "skill" : as;
      const nameOf = (last: string): string => portableName([...group, last].join("-"));
      const rival = taken.get(`${kind} ${nameOf(own)}`);
      // Two skills of one name are variants of one, and a host would load either.
      if (rival?.role === "skill" && part.role === "skill") {
        const message = `${rival.path} is also called "${own}", so ${findings.host} gets only that one.`;
        findings.add("warning", part.at("name"), "name-taken", message);
        return [];
      }
      let last = own;
      for (let copy = 1; taken.has(`${kind} ${nameOf(last)}`); copy++)
        last = `${own}-${part.role}${copy > 1 ? `-${copy}` : ""}`;
      const name = nameOf(last);
      taken.set(`${kind} ${name}`, part);
      if (rival)
        findings.add(
          "warning",
          part.at("name"),
          "name-taken",
          `${rival.path} has the same name, so on ${findings.host} this is "${name}".`,
        );
      else if (own !== part.name && part.role !== "rule")
        findings.add(
          "note",
          part.at("name"),
          "changed",
          `In packages, "${part.name}" is "${own}", a name that every host takes.`,
        );

      const folder = as === "skill" || part.role === "skill" ? `skills/${name}` : undefined;
      const path = as === "skill" ? `${folder}/${SKILL_FILE}` : format[as]?.path([...group, last]);
      return path ? { part, as, name, path, folder } : [];
    },
  );
}

/** Of skills kept in several hosts' folders, a host gets the one in its own. */
function ownVariantsFirst(parts: Part[], { host }: PackageFormat): Part[] {
  const { skillsFolder = HOSTS["claude-code"].skillsFolder, folder }: Host = HOSTS[host];
  const rank = ({ path }: Part): number =>
    !path.startsWith(".") ? 0 : folder && isWithin(folder, path) ? 1 : isWithin(skillsFolder, path) ? 2 : 3;
  return parts.toSorted((a, b) => rank(a) - rank(b));
}

function roleOn(format: PackageFormat, part: Part): PartRole {
  if (part.role === "command" && !format.command) return "skill";
  return part.role === "skill" && format.userOnlyAsCommand && isUserOnly(part) ? "command" : part.role;
}
