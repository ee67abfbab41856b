import { ALL_RULES } from "@skillpress/cli/rule-sets";
import { KIND_NAMES, kindSpec } from "@skillpress/model/kinds";
import { VERB_NAMES, verbSpec } from "@skillpress/model/verbs";
import { ruleReference } from "@skillpress/rules/reference";
import { expect, it } from "vitest";

const code = (names, joint = ", ") => names.map((name) => `\`${name}\``).join(joint);
const row = (...cells) => `| ${cells.join(" | ")} |`;

function kindRow(kind) {
  const { layer, summary, required, optional = [], contract } = kindSpec(kind);
  const fields = required.map((choices) => code([choices].flat(), " or ")).join(", ");
  return row(
    `\`${kind}\``,
    layer,
    fields,
    code(optional),
    code(summary, " → ") || "the description",
    contract ? "yes" : "",
  );
}

function verbRow(verb) {
  const { from, to, acyclic, symmetric, effect } = verbSpec(verb);
  const notes = [effect, acyclic && "No cycles.", symmetric && "Symmetric."].filter(Boolean).join(" ");
  return row(
    `\`${verb}\``,
    from?.join(", ") ?? "any",
    to === "same" ? "the same kind" : (to?.join(", ") ?? "any"),
    notes,
  );
}

it("docs/kinds.md is what the tables say", async () => {
  const page = [
    "# Kinds and verbs",
    "",
    "<!-- Generated from packages/model/src by `npm run docs`. -->",
    "",
    "[Authoring](authoring.md) says how to declare them. A missing field is a warning; a broken kind rule is an error.",
    "",
    "## Kinds",
    "",
    "| Kind | Layer | Fields | Optional | Summary from | Contract |",
    "|---|---|---|---|---|---|",
    ...KIND_NAMES.map(kindRow),
    "",
    "## Verbs",
    "",
    "| Verb | From | To | Effect |",
    "|---|---|---|---|",
    ...VERB_NAMES.map(verbRow),
    "",
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../docs/kinds.md");
});

it("docs/rules.md is what the rules say (run `npm run docs`)", async () => {
  await expect(ruleReference(ALL_RULES)).toMatchFileSnapshot("../docs/rules.md");
});
