import type { VNode } from "preact";
import { href } from "../model/route.ts";

/** For an address that is mistyped, or is from another build's report. */
export function NotFound({ what, name = "" }: { what: "view" | "atom" | "cluster"; name: string | undefined }): VNode {
  return (
    <>
      <h1>No such {what}</h1>
      <p class="lead">
        This report has no <code>{name}</code>.{" "}
        {what === "atom" ? (
          <a href={href("atoms", { q: name.split("/").at(-1) })}>Search for it</a>
        ) : (
          <a href={href("tokens")}>Go to the overview</a>
        )}
      </p>
    </>
  );
}
