/** What the tour looks for on a page. All but `wording` give a list of faults, in words. */

(() => {
  const root = document.documentElement;
  // These tell one player from another.
  const NEVER_CUT = ".sheet, .namesake";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const described = (element) => element.cloneNode().outerHTML.slice(0, 90);

  function textNodes() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes.filter(
      (node) => node.data.trim() && !node.parentElement.closest("script, noscript"),
    );
  }

  /** The first box that hides some of this text, or that the text spills out of. */
  function boxTooSmallFor(node) {
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    // A font's own box is taller than its letters.
    const slack = 0.3 * Number.parseFloat(getComputedStyle(node.parentElement).fontSize);
    // A name may end in an ellipsis, as long as something of it is left.
    const cut = node.parentElement.closest(".name, .one-line") ?? node.parentElement.closest("bdi");
    const mayBeCut =
      cut &&
      getComputedStyle(cut).textOverflow === "ellipsis" &&
      !node.parentElement.closest(NEVER_CUT);
    if (mayBeCut && cut.clientWidth < Math.min(text.width - 1, 6 * slack)) return cut;
    const seen = mayBeCut ? cut.getBoundingClientRect() : text;
    for (let box = (mayBeCut ? cut : node).parentElement; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      const isWider = seen.left < edge.left - 1 || seen.right > edge.right + 1;
      const isTaller = seen.top < edge.top - slack || seen.bottom > edge.bottom + slack;
      if (style.position === "fixed" && !box.matches("dialog")) return isWider && box;
      // These are meant to be swiped, but a dialog only ever scrolls down.
      if (/auto|scroll/.test(style.overflow)) return isWider && box.matches("dialog") && box;
      const isDrawn = style.overflow !== "visible" || box.matches(".card, .felt, button, li, html");
      if (isDrawn && (isWider || (isTaller && box !== root))) return box;
    }
  }

  function fit({ width }) {
    const seen = textNodes().filter(({ parentElement: parent }) => {
      // A reaction floats over its seat, and charts redraw later.
      const isExcused = parent.closest(".unseen, .bubble, option, svg");
      return parent.checkVisibility() && !isExcused;
    });
    const clipped = seen.map((node) => [node.data.trim(), boxTooSmallFor(node)]);
    return [
      root.scrollWidth > width && "scrolls sideways",
      ...clipped.map(([text, box]) => box && `“${text}” does not fit ${described(box)}`),
    ].filter(Boolean);
  }

  function smallPrint() {
    const isSmall = ({ parentElement: parent }) =>
      parent.checkVisibility() &&
      !parent.closest(".unseen, svg") &&
      Number.parseFloat(getComputedStyle(parent).fontSize) < 14;
    return textNodes()
      .filter(isSmall)
      .map((node) => `under 14 px: “${node.data.trim()}” in ${described(node.parentElement)}`);
  }

  function scrollingTurn({ height }) {
    const [isPlaying] = all("[data-seated=true] #play:not([hidden])");
    return isPlaying && root.scrollHeight > height ? ["a turn needs scrolling"] : [];
  }

  function reach(size) {
    const inSentence = (e) => e.tagName === "A" && getComputedStyle(e).display === "inline";
    const small = all("button, a, select, summary, input").filter((e) => {
      const { offsetWidth, offsetHeight } = e.closest("label") ?? e.labels?.[0]?.parentElement ?? e;
      const isOffered = e.checkVisibility() && !e.ariaHidden && !inSentence(e);
      return isOffered && Math.min(offsetWidth, offsetHeight) < 44;
    });
    const [verdict] = all("#result:not([hidden]) #verdict");
    const isCovered = (e) => {
      const box = e.getBoundingClientRect();
      const layers = document.elementsFromPoint(box.x + box.width / 2, box.bottom - 2);
      return !e.contains(layers.find((layer) => !layer.matches(".shield")));
    };
    return [
      ...small.map((e) => `under 44 px: ${e.outerHTML.slice(0, 90)}`),
      ...smallPrint(),
      ...scrollingTurn(size),
      verdict && isCovered(verdict) && "the verdict is covered",
    ].filter(Boolean);
  }

  /** Where one of these names or codes stands as a word that a browser would translate. */
  function translated(names) {
    const escaped = names.map((name) => name.replace(/[^\p{L}\p{N} ]/gu, ".")).join("|");
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped})(?![\\p{L}\\p{N}])`, "u");
    const open = textNodes().filter((node) => node.parentElement.translate !== false);
    return open
      .filter((node) => names.length && pattern.test(node.data))
      .map((node) => `a name or code can be translated in “${node.data.trim()}”`);
  }

  /** All that can be read or heard, whether or not it is on show. */
  function wording() {
    const isWording = (element) => !element.closest("code, kbd, style, body [lang]");
    const spoken = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder"];
    const attributes = [...spoken, "alt", "label", "data-empty", "data-note"];
    const elements = all("body, body *").filter(isWording);
    const texts = textNodes().filter(
      ({ parentElement: parent }) => isWording(parent) && !parent.closest(".brand"),
    );
    const heads = all("meta:is([name=description], [property='og:title'])").map((m) => m.content);
    const generated = (element) =>
      ["::before", "::after"].flatMap(
        (part) => getComputedStyle(element, part).content.match(/".*?(?<!\\)"/g) ?? [],
      );
    return [
      ...[document.title, ...heads].map((text) => text.replace(/(^|· )Farkel$/, "")),
      ...texts.map((node) => node.data),
      ...elements.flatMap((element) => attributes.map((name) => element.getAttribute(name))),
      ...all("input:is([type=submit], [type=button])").map((input) => input.value),
      ...elements.flatMap(generated),
    ].filter(Boolean);
  }

  /** Controls that are off, pressed or current, and would look the same if they were not. */
  function hiddenStates() {
    const looks = (element) =>
      [element, ...element.querySelectorAll("*")]
        .map((part) => getComputedStyle(part))
        .flatMap((style) => [
          style.color,
          style.opacity,
          style.border,
          style.outline,
          style.boxShadow,
        ])
        .join();
    const states = ["aria-disabled", "aria-pressed", "aria-current"];
    return states.flatMap((state) =>
      // Dice that can't be picked are still to be read, and the QR code shows its state by its size.
      all(`[${state}]:not([${state}=false], .die[aria-disabled=true], .qr)`).flatMap((element) => {
        if (!element.checkVisibility()) return [];
        const [value, before] = [element.getAttribute(state), looks(element)];
        element.removeAttribute(state);
        const without = looks(element);
        element.setAttribute(state, value);
        return before === without ? [`${state} does not show on ${described(element)}`] : [];
      }),
    );
  }

  /** What a screen reader says first of a page. */
  function announcement() {
    const headings = all("h1").filter((h1) => h1.checkVisibility() && h1.textContent.trim());
    return [
      headings.length !== 1 && `${headings.length} main headings`,
      all("main").length !== 1 && "no one main part",
      !all(".page.home").length && !/. · Farkel$/.test(document.title) && "no title of its own",
    ].filter(Boolean);
  }

  window.faults = { announcement, fit, scrollingTurn, reach, translated, wording, hiddenStates };
})();
