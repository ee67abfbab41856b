// A browser restores the scroll before the view is drawn, when the page is too short. So the history's state keeps it.

const SETTLE_MS = 150;

let timer: ReturnType<typeof setTimeout> | undefined;

export function saveScroll(): void {
  clearTimeout(timer);
  if (savedScroll() !== scrollY) history.replaceState({ scroll: scrollY }, "");
}

/** Absent on a first visit to this step of the history. */
export function savedScroll(): number | undefined {
  return history.state?.scroll;
}

export function trackScroll(): void {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(saveScroll, SETTLE_MS);
  });
  addEventListener("click", saveScroll, { capture: true });
  addEventListener("beforeunload", saveScroll);
}
