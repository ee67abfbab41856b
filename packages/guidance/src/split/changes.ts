import type { LineRange } from "@skillpress/model/atom";
import { countTokens } from "@skillpress/model/tokens";
import { type Priority, PURPOSES } from "./purpose.ts";
import type { Rewriter } from "./rewrite.ts";

export interface Change {
  kind: "move" | "link" | "definition";
  /** Where it was, from the skill's folder. */
  file: string;
  lines: LineRange;
  /** A move: the heading, and the file that it goes to. A link: its destinations. A definition: label and file. */
  old: string;
  new: string;
  reason: string;
  /** Whether it rests on a guess about what the section is for. */
  assumed: boolean;
  priority: Priority;
  /** For a move: the section's size, and what is left in its place. */
  tokens?: number;
  pointer?: string;
}

export function listChanges({ relinker: { skill, moves }, mended, copied }: Rewriter): Change[] {
  const certain = { assumed: false, priority: "high" } as const;
  return [
    ...moves.map(({ section, lines, path, purpose, pointer }): Change => {
      const { reason, assumed, priority } = PURPOSES[purpose];
      const tokens = countTokens(skill.lines.slice(lines));
      return {
        kind: "move",
        file: skill.path,
        lines,
        old: section.title,
        new: path,
        reason,
        assumed,
        priority,
        tokens,
        pointer,
      };
    }),
    ...mended.map(({ file, line, endsIn, ...destinations }): Change => {
      const reason = file === endsIn ? "Its target has a new address." : `The link is now in ${endsIn}.`;
      return { kind: "link", file, lines: [line, line], ...destinations, reason, ...certain };
    }),
    ...copied.map(({ definition: { label, lines }, endsIn }): Change => {
      const reason = "Copied, since a definition holds only in its own file.";
      return { kind: "definition", file: skill.path, lines, old: `[${label}]`, new: endsIn, reason, ...certain };
    }),
  ];
}
