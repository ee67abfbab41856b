import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { filesBySkill, MEGABYTE, sizeFaults } from "../../skills/bundle-limits.ts";

const UPLOAD = HOSTS["claude-upload"].bundle;

export const rule: Rule = {
  id: "host/bundle-too-large",
  severity: "error",
  targets: hostsWith("bundle"),
  summary: `A skill is at most ${UPLOAD.megabytes} MB and ${UPLOAD.files} files for claude.ai, and ${HOSTS.clawhub.bundle.megabytes} MB for ClawHub.`,
  explanation:
    "They refuse a larger one. Files that are ignored or excluded do not count, nor do those of a skill inside it. `pack` also counts the files that it brings in.",
  examples: {
    // A getter, so that loading the rule allocates nothing.
    get failing(): Rule["examples"]["failing"] {
      const files = { ...skillFile(), "skills/deploy/demo.mp4": new Uint8Array(51 * MEGABYTE) };
      return [{ files, options: { targets: ["clawhub"] } }];
    },
    passing: [{ files: skillFile() }],
  },
  *checkRepo({ corpus, targets }) {
    const hosts = hostsWith("bundle").filter((host) => targets.has(host));
    for (const [file, files] of filesBySkill(corpus)) {
      for (const host of hosts) for (const fault of sizeFaults(host, files)) yield { ...fault, file, at: FILE_START };
    }
  },
};
