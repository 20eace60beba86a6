// The keys that work in every view.

/** @param {string} selector */
function visible(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length > 0));
}

/** Moves the focus among the main things of a view: in a list, only the first link of each row. @param {number} step */
function moveFocus(step) {
  const stops = visible("main :is(a[href]:not([tabindex='-1']), summary, button)").filter((element) => {
    const row = element.closest(".rows > li");
    return !element.closest(".crumbs") && (!row || row.querySelector("a, summary") === element || element.matches("button"));
  });
  const current = document.activeElement;
  const position = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const next = (step > 0 ? stops : stops.reverse()).find((stop) => current && current.compareDocumentPosition(stop) & position);
  next?.focus();
  return next !== undefined;
}

/** @param {HTMLInputElement} search @param {() => void} switchTheme */
export function listenToKeys(search, switchTheme) {
  const focusFirst = (/** @type {string} */ selector) => visible(selector)[0]?.focus();
  /** @type {Record<string, () => unknown>} */
  const actions = {
    "/": () => (search.focus(), search.select()),
    t: switchTheme,
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
  };
  visible("nav a").forEach((tab, i) => (actions[i + 1] = () => tab.click()));

  /** Arrows scroll the page, unless there is something to move among. @param {string} key @param {Element} target */
  const arrowAction = (key, target) => {
    const inList = target.matches("main :is(a, summary, button)");
    if (key === "ArrowDown" && (inList || target instanceof HTMLInputElement)) return actions.j;
    if (key === "ArrowUp" && inList) return () => moveFocus(-1) || search.focus();
    if (target instanceof HTMLInputElement || !document.querySelector(".calls")) return undefined;
    if (key === "ArrowLeft") return () => focusFirst(".callers a");
    return key === "ArrowRight" ? () => focusFirst(".callees a") : undefined;
  };

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !(target instanceof Element)) return;
    if (target instanceof HTMLInputElement && key === "Escape") target.blur();
    const action = arrowAction(key, target) ?? (target instanceof HTMLInputElement ? undefined : actions[key]);
    if (action) {
      event.preventDefault();
      action();
    }
  });
}
