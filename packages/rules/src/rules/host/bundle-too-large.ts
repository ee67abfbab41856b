import { groupBy, sum } from "@skillpress/model/collections";
import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const MEGABYTE = 1024 * 1024;

export const rule: Rule = {
  id: "host/bundle-too-large",
  severity: "error",
  targets: ["clawhub"],
  summary: `A skill for ClawHub is at most ${HOSTS.clawhub.bundleMegabytes} MB, with all its files.`,
  explanation:
    "ClawHub refuses a larger one. Files that are ignored or excluded do not count, nor do those of a skill inside it.",
  examples: {
    // A getter, so that loading the rule allocates nothing.
    get failing(): Rule["examples"]["failing"] {
      return [{ files: { ...skillFile(), "skills/deploy/demo.mp4": new Uint8Array(51 * MEGABYTE) } }];
    },
    passing: [{ files: skillFile() }],
  },
  *checkRepo({ corpus }) {
    const oversized = corpus.leftOut().filter(({ reason }) => reason === "too large");
    const paths = [...corpus.paths(), ...oversized.map(({ path }) => path)];
    for (const [skill, members] of groupBy(paths, (path) => corpus.place(path).skill)) {
      if (skill === undefined) continue;
      const sizes = members.map((path) => ({ path, size: corpus.fileSystem.stat(corpus.realPath(path)).size }));
      const megabytes = sum(sizes, ({ size }) => size) / MEGABYTE;
      if (megabytes <= HOSTS.clawhub.bundleMegabytes) continue;
      const largest = sizes.reduce((a, b) => (b.size > a.size ? b : a));
      yield {
        file: skill,
        at: FILE_START,
        message: `The skill's files take ${formatNumber(Math.ceil(megabytes))} MB, and ${HOSTS.clawhub.name} accepts ${HOSTS.clawhub.bundleMegabytes} MB.`,
        hint: `Host large files elsewhere. The largest is ${largest.path}.`,
      };
    }
  },
};
