/** What longer words do to a page short of leaving it: they spill, collide or are cut short. */

(() => {
  // A bot's name may be cut like any other, and a seat's lesser tags wrap out of sight.
  const EXCUSED = "bdi, .name, .seat .tag ~ .tag, .unseen, option, svg, script, noscript";
  const described = (element) => element.cloneNode().outerHTML.slice(0, 90);
  const isTranslated = (text) => /[\u200b⟦⟧]/.test(text);
  const pen = document.createElement("canvas").getContext("2d");

  /** Each piece of text on show, with the boxes around it, up to a table, or one that floats or scrolls. */
  function pieces() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const { data, parentElement: parent } = walker.currentNode;
      if (!isTranslated(data) || parent.closest(EXCUSED) || !parent.checkVisibility()) continue;
      const range = document.createRange();
      range.selectNode(walker.currentNode);
      found.push({ text: data.trim(), range, boxes: boxesAround(parent) });
    }
    return found;
  }

  function boxesAround(element) {
    const { display, position, overflow } = getComputedStyle(element);
    if (element === document.body || /auto|scroll/.test(overflow)) return [];
    const own = /^(inline|contents)$/.test(display) ? [] : [element];
    const isLast = /absolute|fixed/.test(position) || display === "table";
    return isLast ? own : [...own, ...boxesAround(element.parentElement)];
  }

  function spill({ text, range, boxes }) {
    const { left, right } = range.getBoundingClientRect();
    // A space may hang at the end of a line.
    const box = boxes.find((each) => {
      const edge = each.getBoundingClientRect();
      return left < edge.left - 6 || right > edge.right + 6;
    });
    return box && `“${text}” is wider than ${described(box)}`;
  }

  /** The felt's rows have heights of their own, which their text does not stretch. */
  function collisions() {
    const rows = [...document.querySelectorAll(".board > *, .pad > *, .replay-table > *")];
    const seen = rows.filter(
      (row) => row.checkVisibility() && !row.matches(".banner, .advice, .paused, :empty"),
    );
    const extent = (row) => {
      const range = document.createRange();
      range.selectNodeContents(row);
      const isSwiped = getComputedStyle(row).overflow !== "visible" || row.matches(".recap");
      return (isSwiped ? row : range).getBoundingClientRect();
    };
    const filled = seen.filter((row) => getComputedStyle(row).visibility === "visible");
    return filled.flatMap((row, n) =>
      filled.slice(n + 1).map((later) => {
        const [one, other] = [extent(row), extent(later)];
        const shared = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
        const beside = one.right <= other.left || other.right <= one.left;
        return shared > 5 && !beside && `${described(row)} runs into ${described(later)}`;
      }),
    );
  }

  /** A field hides what is too long for it, and has no text node to measure. */
  function cutInField(field) {
    const text = field.selectedOptions?.[0]?.text ?? (field.value ? "" : field.placeholder);
    if (!isTranslated(text) || !field.checkVisibility()) return false;
    const part = field.matches("input") ? "::placeholder" : null;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(field, part);
    const { paddingLeft, paddingRight } = getComputedStyle(field);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = field.matches("select") ? 16 : 0;
    const sides = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight) + arrow;
    const isCut = pen.measureText(text).width > field.clientWidth - sides + 1;
    return isCut && `“${text}” is cut short in ${described(field)}`;
  }

  window.crampedText = () =>
    [
      ...pieces().map(spill),
      ...collisions(),
      ...[...document.querySelectorAll("select, input[placeholder]")].map(cutInField),
    ].filter(Boolean);
})();
