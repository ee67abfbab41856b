import { oneLine } from "@skillpress/model/text";
import type { Nodes } from "mdast";
import { childrenOf, walkTree } from "../parse/walk-tree.ts";

const MARKER_LINE = /^\[ref: #[^\s\]]+\][ \t]*$/gm;
/** Tags that only style or break text. Any other, such as `<branch>`, is a placeholder and part of the sentence. */
const STYLING_TAG = /^<(?:!--|\/?(?:a|b|i|u|p|br|em|strong|img|sub|sup|kbd|code|span|div|small|details|summary)\b)/i;

/** The words of a node on one line. Code keeps its backticks. */
export function proseOf(root: Nodes): string {
  const plain = onlyText(root);
  if (plain !== undefined && !plain.includes("[ref: #")) return oneLine(plain);
  let text = "";
  walkTree(root, (node) => {
    if (node.type === "text") text += node.value;
    else if (node.type === "inlineCode")
      text += node.value.includes("`") ? `\`\` ${node.value} \`\`` : `\`${node.value}\``;
    else if (node.type === "html") text += STYLING_TAG.test(node.value) ? " " : node.value;
    else if (text !== "" && (node.type === "break" || node.type === "paragraph")) text += "\n";
    return true;
  });
  return oneLine(text.includes("[ref: #") ? text.replace(MARKER_LINE, "") : text);
}

/** The text that GitHub makes a heading's slug from. */
export function renderedText(root: Nodes): string {
  const plain = onlyText(root);
  if (plain !== undefined) return plain;
  let text = "";
  walkTree(root, (node) => {
    if (node.type === "text" || node.type === "inlineCode") text += node.value;
    return true;
  });
  return text;
}

/** Most headings, cells and items hold one run of text, and need no walk. */
function onlyText(node: Nodes): string | undefined {
  const children = childrenOf(node);
  const child = children?.length === 1 ? children[0] : undefined;
  return child?.type === "text" ? child.value : undefined;
}

export function proseOfHtml(html: string): string {
  return oneLine(html.replace(/<!--.*?(?:-->|$)|<(script|style)\b.*?(?:<\/\1>|$)|<\/?[a-z][^<>]*>/gis, " "));
}
