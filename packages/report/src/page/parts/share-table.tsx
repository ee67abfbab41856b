import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";
import type { Share } from "../model/shares.ts";
import { Excess, Meter, percent } from "./figures.tsx";
import { Paged } from "./paged.tsx";
import { RoleTag } from "./role-tag.tsx";

export function ShareTable({ shares, total }: { shares: Share[]; total: number }): VNode {
  const hasDocuments = shares.some(({ atom, tokens }) => atom && tokens > atom.tokens.full);
  return (
    <Paged items={shares} size={25}>
      {(shown) => (
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th class="wide">Role</th>
              <th class="number">{hasDocuments ? "Tokens, with documents" : "Tokens"}</th>
              <th class="number">Share</th>
              <td class="wide bar" />
            </tr>
          </thead>
          <tbody>
            {shown.map(({ name, href, role, tokens, excess, atom }) => (
              <tr key={href}>
                <td>
                  <a href={href}>{name}</a> <Excess tokens={excess} of={role} />
                  {atom && tokens > atom.tokens.full && (
                    <small class="muted"> {formatNumber(atom.tokens.full)} without its documents</small>
                  )}
                </td>
                <td class="wide">
                  <RoleTag name={role} />
                </td>
                <td class="number">{formatNumber(tokens)}</td>
                <td class="number muted">{percent(tokens, total)}</td>
                <td class="wide bar">
                  <Meter value={tokens} limit={shares[0]?.tokens ?? 0} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}
