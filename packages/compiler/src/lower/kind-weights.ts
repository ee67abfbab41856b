import type { Kind } from "@skillpress/model/kinds";

/**
 * How much each sign speaks for each kind. Fitted by logistic regression on about 900 model-labelled sections of eight
 * repos, held near hand-set values so that rare signs keep their plain meaning. Weights under 0.4 are left out.
 */
export const WEIGHTS = {
  "any text": { rule: 1.2, template: 0.7, method: 0.5, principle: 0.5, type: 0.5, taxonomy: 0.4 },

  "heading: numbered step": { step: 3.6, method: 0.6, check: 0.5 },
  "heading: mistakes": { "anti-pattern": 4.7 },
  "heading: checklist": { check: 4.1 },
  "heading: when to use": { scope: 5.2 },
  "heading: example": { example: 4.5 },
  "heading: template": { template: 4.1 },
  "heading: output": { template: 4.2, type: 0.5 },
  "heading: principles": { principle: 4.3, rule: 0.7 },
  "heading: limits": { constraint: 5.4 },
  "heading: rules": { rule: 3.9 },
  "heading: references": { source: 3.9 },
  "heading: inventory": { collection: 5.1 },
  "heading: why": { fact: 3.9, principle: 1.2 },
  "heading: terms": { term: 4.5 },
  "heading: role": { persona: 4.5 },
  "heading: tone": { voice: 5 },
  "heading: commands": { tool: 4.2 },
  "heading: pattern": { pattern: 4.1, method: 0.6, rule: 0.5 },
  "heading: comparison": { tradeoff: 3.8 },
  "heading: metrics": { metric: 4.2 },
  "heading: procedure": { method: 3.4, example: 0.8, pattern: 0.4 },
  "heading: overview": { scope: 3.3, principle: 1.8 },
  "heading: background": { fact: 4.1 },
  "heading: fields": { type: 4.5 },
  "heading: classes": { taxonomy: 2.6 },
  "heading: stage": { step: 3 },
  "heading: format": { template: 2.3, rule: 0.4 },
  "heading: duties": { rule: 1.8, type: 0.4 },
  "heading: other": { rule: 1.2, step: 1, method: 0.9, example: 0.6, tool: 0.6, pattern: 0.4 },

  "heading joins steps": { method: 3.4 },
  "heading has a number": { step: 1.7, check: 0.6, rule: 0.4, example: 0.4 },
  "heading is an order": { step: 2.3, method: 0.5 },

  "file: mistakes": { "anti-pattern": 5.9 },
  "file: pattern": { pattern: 3.3 },
  "file: template": { template: 2.4 },
  "file: example": { example: 1.5 },
  "file: rules": { taxonomy: 0.7, pattern: 0.5, check: 0.5 },

  "overview of an agent": { persona: 4.4 },
  "opens the file": { scope: 1.8 },
  "under a procedure": { example: 0.7 },
  "in an agent": { collection: 1.1, persona: 0.6 },

  "says who you are": { persona: 3.2 },
  "says what it covers": { scope: 2.4 },
  "states a principle": { principle: 4.1 },
  "names a mistake": { "anti-pattern": 2.1 },
  "asks to verify": { check: 2 },
  "points elsewhere": { source: 4.6 },

  "prose: rule": { rule: 1.9, step: 1 },
  "prose: action": { step: 1.6, method: 1 },
  "prose: description": { fact: 1.5, rule: 1, scope: 0.9, step: 0.6, taxonomy: 0.6, type: 0.4 },

  "task boxes": { check: 4.9 },
  "numbered list": { method: 2.1 },
  "items: rule": { rule: 2.7, constraint: 0.8 },
  "items: flags": { tool: 4 },
  "items: questions": { check: 2.9 },
  "items: links": { source: 3.4, collection: 0.7 },
  "items: description": { metric: 0.7 },
  "items: action": { method: 1.3, rule: 0.8 },
  "items: names": { type: 0.9 },
  "has a numbered list": { method: 0.9, check: 0.8, template: 0.6, step: 0.4 },
  "items: labelled": { check: 0.7, principle: 0.5, collection: 0.5, taxonomy: 0.4 },

  "code: synopsis": { tool: 4.5 },
  "code: marked wrong": { "anti-pattern": 2 },
  "code: program": { example: 3.1, pattern: 1.6, template: 0.9 },
  "code: form to fill in": { template: 3.1 },
  "has code": { example: 1.6, pattern: 0.9, template: 0.6, tool: 0.6 },
  "code: shell": { example: 0.6 },
  "code: text": { example: 1, template: 0.7, pattern: 0.5 },
  // JSON and diagrams turn up under every kind.
  "code: data or diagram": {},

  "table of steps": { method: 4 },
  "table of documents": { collection: 3.2, taxonomy: 0.7 },
  "table of commands": { tool: 4.1 },
  "table of fields": { type: 3.7 },
  "table of problems": { pattern: 3.5 },
  "table of mistakes": { "anti-pattern": 3.5 },
  "table of metrics": { metric: 3.8 },
  "table of terms": { term: 3.5 },
  "table of cases": { taxonomy: 3, rule: 0.8 },
  "has a table": { taxonomy: 0.9, tool: 0.8 },

  "numbered subheadings": { method: 2.4 },
  subheadings: { method: 1.5, pattern: 0.8, tool: 0.5, collection: 0.5, example: 0.4, taxonomy: 0.4 },
} satisfies Record<string, Partial<Record<Kind, number>>>;

export type Sign = keyof typeof WEIGHTS;
