import { inCardFiles, subjectOf } from "../../lazyload/card-file.ts";
import { cardExample, SUBJECT } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/subject-without-cloud",
  severity: "warning",
  summary: "`subject` is a topic, a semicolon and a cloud of keywords.",
  explanation: "An agent chooses files by this line alone, so it should list what each section covers.",
  examples: {
    failing: [cardExample({ subject: SUBJECT.replace(";", ",") })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const subject = subjectOf(file);
    if (!subject?.text || subject.text.includes(";")) return;
    const beforeList = /([^\s:]{1,40}): [^,:]*,/.exec(subject.text)?.[1];
    yield {
      at: subject.at,
      message: '"subject" has no semicolon, which the frontmatter protocol puts between the topic and its keywords.',
      hint: beforeList
        ? `A list follows "${beforeList}:". If those are the keywords, change that colon to a semicolon.`
        : 'Write "the topic; keyword, keyword, keyword". An agent chooses the file by these words.',
    };
  }),
};
