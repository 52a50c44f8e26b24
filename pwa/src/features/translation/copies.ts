/**
 * A translator swaps text nodes for its own, and Preact would go on writing to those that it took
 * out. So Preact's stay out of the page for good. The page shows copies, which the translator may
 * do with as it likes, and an element gets new ones whenever Preact changes what is in it.
 */
import { player } from "../../api/identity";
import { noteNames, shownNames } from "../../i18n/people";
import { splitNames } from "./splitNames";
import { childrenOf, type Drawn, elementAround, onCommit, treeIn } from "./tree";

/** An element's children, with neighbouring texts joined. */
type Content = (Node | string)[];

/** What each element that has text held when its copies were made. */
const copied = new WeakMap<Element, Content>();

export function showCopies(root: HTMLElement): void {
  // A signal that is rendered as a text writes to its node with no commit.
  const texts = new MutationObserver(() => update(null));
  const update = (element: Drawn | null) => {
    const me = player.peek();
    if (me) noteNames([me]);
    refresh(element ?? treeIn(root), texts);
    texts.takeRecords();
  };
  onCommit((drawn) => update(elementAround(drawn)));
  update(null);
}

/** Brings the element and all inside it up to date, and tells whether any text changed. */
function refresh(drawn: Drawn, texts: MutationObserver): boolean {
  const element = drawn.__e as Element;
  const content: Content = [];
  let [changedInside, stale] = [false, false];
  for (const child of childrenOf(drawn)) {
    const node = child.__e;
    if (node instanceof Text) {
      // Only a new one is still in the page.
      if (node.parentNode || !copied.has(element)) texts.observe(node, { characterData: true });
      if (node.parentNode) stale = true;
      const before = typeof content.at(-1) === "string" ? content.pop() : "";
      content.push(before + node.data);
    } else if (node) {
      content.push(node);
      if (!refresh(child, texts)) continue;
      changedInside = true;
      // To reorder a sentence, a translator may show a clone of an element in it.
      stale ||= node.parentNode !== element;
    }
  }
  const former = copied.get(element);
  const hasText = content.some((part) => typeof part === "string");
  if (!former && !hasText) return changedInside;
  const same = former?.length === content.length && former.every((part, i) => part === content[i]);
  if (same && !stale) return changedInside;
  fill(element, content);
  if (hasText) copied.set(element, content);
  else copied.delete(element);
  return true;
}

/** Moves no element that is in its place, since that would lose its focus or restart it. */
function fill(element: Element, content: Content): void {
  for (const node of [...element.childNodes]) if (!content.includes(node)) node.remove();
  let next = element.firstChild;
  for (const part of content) {
    if (part === next) next = next.nextSibling;
    else element.insertBefore(typeof part === "string" ? copyOf(part, element) : part, next);
  }
}

function copyOf(text: string, parent: Element): Node {
  const parts = splitNames(text, shownNames);
  const holdsOnlyText = !(parent instanceof HTMLElement) || parent.matches("option, textarea");
  if (parent.matches("bdi, option")) {
    // In the chat, a <bdi> holds the name of someone who may have left the table.
    const isName = parent.localName === "bdi" || parts.length > 1;
    parent.setAttribute("translate", isName ? "no" : "yes");
  }
  if (parts.length === 1 || holdsOnlyText) return new Text(text);
  // One box, as the text was: in a flex row the parts would be spaced and wrapped one by one.
  const words = document.createElement("named-text");
  words.append(...parts.map((part, index) => (index % 2 ? untranslated(part) : part)));
  return words;
}

function untranslated(name: string): HTMLElement {
  const element = document.createElement("bdi");
  element.setAttribute("translate", "no");
  element.textContent = name;
  return element;
}
