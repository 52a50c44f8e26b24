/**
 * Keeps the browser's history in step with the app: an entry for each page, and above the last of
 * them one for each open dialog, so that Back closes it.
 */

/** A page shares its `page` with its dialogs, and has the depth 0. */
interface Entry {
  page: number;
  depth: number;
}

/** How to close each open dialog, the lowest first. */
const dialogs: (() => void)[] = [];
let current: Entry = { page: 0, depth: 0 };
let address = "";
/** The app has gone on to a page that has no entry yet. */
let pageOwed = false;
/** `history.go` is under way. Until it lands, a write would hit the wrong entry or cancel it. */
let rewinding = false;

const newPage = (): Entry => ({ page: Math.random(), depth: 0 });

function write(method: "pushState" | "replaceState", entry: Entry): void {
  current = entry;
  history[method](entry, "", address);
}

/** A new page takes the entry of a dialog that led to it, so Back never returns to that dialog. */
function writeAddress(): void {
  if (rewinding) return;
  if (pageOwed && current.depth <= 1) {
    pageOwed = false;
    write(current.depth ? "replaceState" : "pushState", newPage());
  } else {
    write("replaceState", current);
  }
}

/** After the next render, so that a dialog which follows another inherits its entry. */
function matchDialogs(): void {
  queueMicrotask(() => {
    if (rewinding) return;
    const wanted = pageOwed ? 1 : dialogs.length;
    while (current.depth < wanted) write("pushState", { ...current, depth: current.depth + 1 });
    rewinding = current.depth > wanted;
    if (rewinding) history.go(wanted - current.depth);
  });
}

export function record(href: string, replace: boolean): void {
  address = href;
  pageOwed ||= !replace;
  writeAddress();
  matchDialogs();
}

/** Has Back call `close`, until the returned function says that the dialog is gone. */
export function closeOnBack(close: () => void): () => void {
  dialogs.push(close);
  matchDialogs();
  return () => {
    dialogs.splice(dialogs.indexOf(close), 1);
    matchDialogs();
  };
}

export function followHistory(onPage: (address: string) => void): void {
  const land = () => {
    const byUser = !rewinding;
    const left = current;
    rewinding = false;
    current = history.state?.page ? history.state : newPage();
    if (current.page !== left.page) {
      address = location.href;
      pageOwed = false;
      onPage(address);
    } else if (byUser) {
      for (const close of dialogs.slice(current.depth).reverse()) close();
    }
    // The address may have been replaced while a dialog's entry lay over this one.
    writeAddress();
    // A reload or Forward can land on the entry of a dialog that is no longer open.
    matchDialogs();
  };
  addEventListener("popstate", land);
  land();
}
