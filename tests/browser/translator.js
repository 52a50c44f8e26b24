// Translates a page into capitals, as Chrome translates it into another language: each text node
// is swapped for <font> elements, and so is every one that appears later.
() => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, svg, [translate=no]")) continue;
      const outer = document.createElement("font");
      outer.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
      text.replaceWith(outer);
    }
  };
  new MutationObserver(() => setTimeout(translate)).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  translate();
}
