const WHEN = new RegExp(
  [
    String.raw`\b(?:when|whenever|triggers?|triggered|mandatory|the moment|(?:before|after) (?:any|every|each|\w+ing))\b`,
    String.raw`\b(?:use[ds]?|useful|invoked?|load(?:ed)?|apply|applies|activates?d?|run|call|ideal|best|intended)(?: (?:it|this|skill|the|proactively|only|always|automatically))* (?:for|if|to|before|after|during|while|on|at|in|as|once|with|any ?time|every)\b`,
    String.raw`\b(?:if (?:the |a )?user|always[- ](?:active|on|loaded)|for (?:any|every|all) )`,
    "[当當在][^。；]{1,80}[时時后後前]|[时時][，,]? ?[请請应應该該可以就即必须須自动動优先]{0,4}(?:[使调調启啟]?用|加载|載入|激活)",
    "(?:如果|如需|若|一旦|每[当當]|凡是|只要)[^。；]{1,80}(?:[使调調启啟]用|加载|載入|激活)",
    "[触觸][发發]|[适適][用合]|用[于於来來]|(?:使用|[应應]用)(?:[场場]景|[时時][机機])|(?:用[户戶]|使用者)(?:[说說问問想]|提到|提出|要求|[请請]求|需要|希望|[询詢][问問])",
  ].join("|"),
  "i",
);

/** The name of another skill or tool: one word, but none that stands for this skill or says how to use it. */
const OTHER = String.raw`(?:the )?(?!(?:this|it|me|skill|when|whenever|for|if|to|only|also|always|first|\w+ly)\s)[^\s.;,]+(?: skill| command| agent)?`;

const WHEN_NOT = new RegExp(
  [
    String.raw`\bnot (?:(?:to be |be )?(?:intended|meant|suitable|designed|used|needed) )?(?:for|when)\b`,
    String.raw`(?:\bnot|n['’]t|\bnever|\bavoid) (?:to )?(?:use|using|trigger|invoke|apply|load|activate|cover|handle)\b`,
    String.raw`(?:^|[.;—] ?)(?:(?:it|this skill) )?(?:does not|doesn['’]t|is not|not an?|never for|skip)\b`,
    String.raw`\b(?:only (?:for|when|if|on|use)|(?:use|trigger|invoke)[sd]? only|except|unless|exclud(?:es|ing)|out of scope|instead\b(?! of)|skip (?:for|when|if))`,
    String.raw`\bfor [^.;]{1,80}, (?:use|see|prefer)\b`,
    String.raw`(?:^|[.;,:(—] ?)(?:for [^.;]{1,80} (?:use|see|prefer) ${OTHER}|(?:use|see|prefer) ${OTHER} (?:for|when|if|to)\b)`,
    "不[适適][用合]|不(?:要|应|得|可)?(?:用[于於来]|使用|触发|处理|负责|包[括含]|涉及|支持|做)|勿用|请勿|[仅僅只](?:用于|适用|限|在|当)|除外|排除|[请改]使?用|而非",
  ].join("|"),
  "i",
);

/** The audit knows no other language's wording, and asserts nothing about it. */
export function isEnglishOrChinese(description: string): boolean {
  const count = (pattern: RegExp): number => description.match(pattern)?.length ?? 0;
  const known = count(/[a-z\u3400-\u9fff]/gi);
  const isOtherLatin = count(/ (?:und|oder|wenn|für|les|des|pour|quand|para|cuando|quando|que|los|uma|una) /gi) > 1;
  return known > 0 && known >= 0.8 * count(/\p{L}/gu) && !isOtherLatin;
}

/** The clause that says when not to use a skill does not say when to. */
export function saysWhen(description: string): boolean {
  return WHEN.test(
    description.replace(
      /(?:\bnot|n['’]t|\bnever) (?:use|for|when|trigger)\b[^.;]*|不(?:[适適][用合]|用[于於来來])[^。；，]*/gi,
      "",
    ),
  );
}

/** Whether a section of this title tells when to use its skill. */
export function isWhenHeading(title: string): boolean {
  return /^(?:when to (?:use|apply|invoke)|use (?:this skill )?when|triggers?$|[触觸][发發]|何[时時]|(?:[适適]|使)用(?:[场場]景|[时時][机機]))/i.test(
    title,
  );
}

export function saysWhenNot(description: string): boolean {
  return WHEN_NOT.test(description);
}
