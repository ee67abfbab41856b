import { cardsOf, inCardFiles } from "../../lazyload/card-file.ts";
import { CLOUD, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

const GOAL = /^(?:assert on|verify|exercise|avoid|keep|provide)(?= )/i;

export const rule: Rule = {
  id: "lazyload/problem-as-goal",
  severity: "warning",
  summary: "`problem` describes a situation, and gives no order.",
  explanation:
    "An agent recognises its own trouble more surely than a goal. The openers that the protocol bans are Assert on, Verify, Exercise, Avoid, Keep and Provide.",
  examples: {
    failing: [cardExample({ cards: [{ problem: `Keep outages short; ${CLOUD}.` }] })],
    passing: [cardExample(), cardExample({ cards: [{ problem: `Keep-alive sockets hang; ${CLOUD}.` }] })],
  },
  checkFile: inCardFiles(function* (file) {
    for (const { problem } of cardsOf(file)) {
      const opener = problem && GOAL.exec(problem.text)?.[0];
      if (opener)
        yield {
          at: problem.at,
          message: `"problem" starts with the order "${opener}", and should start with a situation.`,
          hint: "Say what is happening and what it costs.",
        };
    }
  }),
};
