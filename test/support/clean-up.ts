const pending: (() => unknown)[] = [];

/** Runs an action when the test file ends, before those that were added earlier. */
export function whenFileEnds(action: () => unknown): void {
  pending.push(action);
}

export async function cleanUp(): Promise<void> {
  for (const action of pending.splice(0).reverse()) await action();
}
