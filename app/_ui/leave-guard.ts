import { useEffect } from "react";

const QUESTION = "This page has unsaved changes. Leave and lose them?";

let formsWithChanges = 0;

export function hasUnsavedChanges(): boolean {
  return formsWithChanges > 0;
}

/** For code that moves to another page without a link. False if the person chose to stay. */
export function mayLeave(): boolean {
  return !hasUnsavedChanges() || confirm(QUESTION);
}

/** Asks before a link, the back button, a reload or closing the tab discards unsaved changes. */
export function useLeaveGuard(hasChanges: boolean): void {
  useEffect(() => {
    if (!hasChanges) return;
    const stop = new AbortController();
    const { signal } = stop;
    const path = location.pathname;

    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    // Next moves between pages without unloading, so this runs before it learns of the move.
    addEventListener(
      "click",
      (event) => {
        const link = (event.target as Element).closest("a");
        if (!link || link.target || link.download || event.metaKey || event.ctrlKey) return;
        if (link.pathname === path || confirm(QUESTION)) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { signal, capture: true },
    );
    // The back button. Older browsers have no `navigation`, and leave without asking.
    window.navigation?.addEventListener(
      "navigate",
      (event) => {
        const { navigationType, destination, cancelable } = event;
        if (navigationType !== "traverse" || !destination.sameDocument || !cancelable) return;
        if (new URL(destination.url).pathname !== path && !confirm(QUESTION))
          event.preventDefault();
      },
      { signal },
    );
    formsWithChanges++;
    return () => {
      formsWithChanges--;
      stop.abort();
    };
  }, [hasChanges]);
}
