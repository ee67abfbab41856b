const ON_INSTALL =
  /\b(?:if|when|where|unless|once|whether)\b[^.;]{0,80}\b(?:installed|available|you have)\b|\b(?:if|when|unless) (?:(?:it|one|(?:the |that )?(?:\S+ )?(?:skill|agent|command|plugin)) )?(?:is )?(?:present|enabled|missing|exists)\b|\b(?:optional(?:ly)?|unavailable|not (?:installed|available)|fall(?:s|ing)? ?back|or (?:an? )?(?:equivalent|similar)|install(?:ed)? (?:it|from|with|separately)|(?:skill|agent|plugin) installed|plugin install)\b|如果?已?安装|若已?安装|如有|可选|если (?:он[ао]? )?(?:установлен|доступ|есть)|необязательн/i;

/** Whether a sentence allows for what it names not being there. */
export function isConditionalOnInstall(sentence: string): boolean {
  return ON_INSTALL.test(sentence);
}

/** Whether any sentence of a text allows for one of `names` not being there. */
export function allowsForAbsenceOf(names: readonly string[], text: string): boolean {
  const sentences = text.split(/[.。]\s|\n\s*\n|\n(?=\s*[-*|#])/);
  const isNamedIn = (sentence: string): boolean => sentence.split(/[^\w-]+/).some((word) => names.includes(word));
  return sentences.some((sentence) => ON_INSTALL.test(sentence) && isNamedIn(sentence));
}
