import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { kindSpec } from "@skillpress/model/kinds";
import { listWords } from "@skillpress/model/text";
import { isPrime } from "../../discover/paths.ts";
import type { AtomNode } from "../../link/node.ts";
import type { Inheritance } from "../../lower/unit.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** Warns of what an atom lacks even after inheritance. Published corpora omit fields freely, so nothing here fails. */
export const fields: BuiltInPass = {
  name: "fields",
  validate: ({ readable, inherited }) =>
    readable.flatMap((node) => checkFields(node, inherited.get(node))).map((diagnostic) => ({ diagnostic })),
};

function checkFields(node: AtomNode, inherited: Inheritance | undefined): Diagnostic[] {
  const { role, kind, at, draft } = node;
  const diagnostics: Diagnostic[] = [];
  const place = isPrime(at.file) ? "the atom" : "the frontmatter";
  const isHosted = role === "skill" || role === "agent";
  if ((isHosted || role === "atom") && draft.declared.description === undefined) {
    const misspelt = draft.declared.fields.find(({ name }) => /^description$/i.test(name) && name !== "description");
    diagnostics.push(
      diagnostic("warning", at, {
        rule: "atom/missing-description",
        message: `The ${role} has no description${isHosted ? ", so hosts cannot tell when to use it" : ""}. One was drawn from its text.`,
        hint: misspelt
          ? `Write \`${misspelt.name}:\` in lower case, which is the only spelling that hosts read.`
          : `Add \`description:\` to ${place}, saying what it is for.`,
      }),
    );
  }
  if (role !== "atom") return diagnostics;

  const fields = [...draft.declared.fields, ...(inherited?.fields ?? [])];
  const present = new Set(fields.filter(({ value }) => value !== "").map(({ name }) => name));
  if (present.has("includes")) present.add("members");
  const missing = kindSpec(kind)
    .required.map((choices) => [choices].flat())
    .filter((choices) => !choices.some((name) => present.has(name)));
  // Published `.prime` atoms name their fields freely, and one that is described is still found and read.
  const severity = isPrime(at.file) && draft.declared.description !== undefined ? "note" : "warning";
  for (const choices of missing) {
    diagnostics.push(
      diagnostic(severity, at, {
        rule: "atom/missing-field",
        message: `This ${kind} has no ${listWords(
          choices.map((name) => `"${name}"`),
          "or",
        )}.`,
        hint: `Add \`${choices[0]}:\` to ${place}${isPrime(at.file) ? "" : ", or a section of that name to the body"}.`,
      }),
    );
  }
  return diagnostics;
}
