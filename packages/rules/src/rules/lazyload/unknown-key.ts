import { didYouMean } from "@skillpress/model/suggest";
import { inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { protocolKeys, undeclaredKeys } from "../../protocol/extensions.ts";
import type { Rule } from "../../rule.ts";
import { keyPosition } from "../../skills/skill-fields.ts";

const LEGACY_KEYS = ["triggers", "description", "decisions"];

export const rule: Rule = {
  id: "lazyload/unknown-key",
  severity: "error",
  summary: "A card file has only `subject`, `index`, `libraries` and declared extras at the top level.",
  explanation:
    "Nothing routes on any other key, so what it says is lost. Declare an extra key by naming it in code style in the skill's `SKILL.md`, or with `--allow-extra`. The keys of the file's other active extensions, such as `errata`, are allowed.",
  examples: {
    failing: [cardExample({ yaml: "owner: platform" }), cardExample({ yaml: "triggers: [undo]" })],
    passing: [
      cardExample({ yaml: "libraries: [kubectl]" }),
      { ...cardExample({ yaml: "owner: platform" }), options: { allowExtra: ["owner"] } },
    ],
  },
  checkFile: inCardFiles(function* (file, repo) {
    const allowed = protocolKeys(file, repo);
    for (const key of undeclaredKeys(file, repo)) {
      yield {
        at: keyPosition(file, key),
        message: `"${key}" is not a key of a card file, which has subject, index, libraries and declared extras.`,
        hint: LEGACY_KEYS.includes(key)
          ? "Move what it says into the subject and the cards."
          : (didYouMean(key, allowed) ?? `Remove it, or declare it by writing \`${key}\` in the skill's SKILL.md.`),
      };
    }
  }),
};
