import type { Place } from "@skillpress/compiler/repo";
import type { AgentFormat, Host } from "@skillpress/model/hosts/host";
import { HOSTS } from "@skillpress/model/hosts/table";
import type { CheckedFile } from "../repo.ts";
import { isReadable } from "../skills/skill-fields.ts";

/** The hosts that a file's plugin, project folder or name shows it to be for. */
export function ownHosts({ hosts = [] }: Place): Host[] {
  return hosts.map((name) => HOSTS[name]);
}

/** The hosts besides Claude Code that load the file as a sub-agent. */
export function otherAgentHosts(file: CheckedFile): { name: string; agents: AgentFormat }[] {
  if (file.role !== "agent" || !isReadable(file)) return [];
  return ownHosts(file.place).flatMap(({ name, agents }) =>
    agents && name !== HOSTS["claude-code"].name ? { name, agents } : [],
  );
}
