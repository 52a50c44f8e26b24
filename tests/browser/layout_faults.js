// Lists what overflows, overlaps or is too small to tap. Drawings have tests of their own.
() => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const style = (element) => getComputedStyle(element);
  const name = (element) =>
    `<${element.localName} class="${element.className}"> "${(element.ariaLabel ?? element.textContent).slice(0, 30)}"`;
  const shown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest("svg, .visually-hidden, [inert], select *, noscript");
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;

  function* ancestors(element) {
    for (let at = element; at && at !== root.parentElement; at = at.parentElement) yield at;
  }

  // What floats may lie over what scrolls beneath it.
  const layerOf = (element) =>
    [...ancestors(element)].find((at) => /fixed|sticky/.test(style(at).position));

  /** What can clip it. Nothing above a fixed element does. */
  function* frames(element) {
    for (const at of ancestors(element)) {
      yield at;
      if (style(at).position === "fixed") return;
    }
  }

  /** The part of the box that can be seen. Text that is cut without a sign of it is a fault. */
  function visiblePart(element, box, isText) {
    let part = box;
    for (const at of frames(element)) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp } = style(at);
      const frame = at.getBoundingClientRect();
      const sticksOut = part.left < frame.left - 1 || part.right > frame.right + 1;
      const hangsOut = part.top < frame.top - 1 || part.bottom > frame.bottom + 1;
      if (isText && at.matches("button, a, label") && style(at).display !== "inline") {
        if (sticksOut && style(element).position !== "absolute") faults.push(`spills: ${name(at)}`);
      }
      if (overflowX === "visible" && overflowY === "visible") continue;
      const cut = (sticksOut && /hidden|clip/.test(overflowX)) || (hangsOut && /hidden|clip/.test(overflowY));
      const signed = textOverflow === "ellipsis" || webkitLineClamp !== "none";
      if (cut && !signed) faults.push(`cut off: ${name(element)}`);
      part = common(part, frame);
      if (!hasArea(part)) return undefined;
    }
    const width = document.documentElement.clientWidth;
    if (part.left < -1 || part.right > width + 1) faults.push(`off screen: ${name(element)}`);
    return part;
  }

  const items = [];
  const add = (element, box, isText) => {
    const part = hasArea(box) && visiblePart(element, box, isText);
    if (part) items.push({ element, part, layer: layerOf(element) });
  };
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !shown(element)) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      add(element, { left, right, top: top + height / 4, bottom: bottom - height / 4 }, true);
    }
  }
  for (const control of root.querySelectorAll("button, a[href], input, select, textarea, summary")) {
    if (!shown(control) || style(control).display === "inline") continue;
    const target = control.closest("label") ?? control;
    const box = target.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`under 44 px: ${name(target)}`);
    add(target, box, false);
  }

  for (const [i, a] of items.entries()) {
    for (const b of items.slice(i + 1)) {
      const nested = a.element.contains(b.element) || b.element.contains(a.element);
      if (!nested && a.layer === b.layer && hasArea(common(a.part, b.part))) {
        faults.push(`overlap: ${name(a.element)} and ${name(b.element)}`);
      }
    }
  }
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
};
