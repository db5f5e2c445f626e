const cleanups: (() => unknown)[] = [];

/** Registers what to undo when the test file ends. */
export function onCleanup(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

/** Takes over what is registered so far, for something that outlives the tests which follow. */
export function takeCleanups(): () => Promise<void> {
  const taken = cleanups.splice(0).reverse();
  return async () => {
    for (const cleanup of taken) await cleanup();
  };
}

export function runCleanups(): Promise<void> {
  return takeCleanups()();
}
