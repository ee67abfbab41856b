/** For a look at someone's files, where what cannot be read counts as not there. */
export function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
