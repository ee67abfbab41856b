// Words that tell what a heading or a passage is for, in English, Chinese and Russian, as alternatives for a pattern.
// Cores and a query's passages both go by these. Each adds words of its own, and says where in a text they count.

/** Before a number. */
export const STEP_WORDS = "step|phase|stage|шаг|этап|步骤|阶段";
export const CONDITION_WORDS = "if|when|unless|only|если|когда|только";
/** No space follows these. */
export const CHINESE_CONDITION_WORDS = "如果|若|当|仅";
export const RULES_WORDS = "rules?|laws?|constraints|guardrails|invariants|boundaries";
export const BAD_EXAMPLE_WORDS =
  "bad|wrong|incorrect|before|anti-?pattern|avoid|vulnerable|错误示例|反例|плохо|неправильно";
export const GOOD_EXAMPLE_WORDS = "good|right|correct|after|better|preferred|secure|正确示例|正例|хорошо|правильно";
