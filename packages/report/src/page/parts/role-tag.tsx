import type { VNode } from "preact";

export function RoleTag({ name }: { name: string }): VNode {
  return <span class={`tag ${name}`}>{name === "atom" ? "typed atom" : name}</span>;
}
