/** Ranks and animals. Polish has only masculine animals, to agree with its ranks. */
const WORDS: Record<string, string[][]> = Object.fromEntries(
  Object.entries({
    en: "Captain Major Colonel General Admiral Marshal Sergeant,Puffin Otter Lynx Walrus Sable Orca Raven Fox Marmot",
    nb: "Kaptein Major Oberst General Admiral Fenrik Sersjant,Lunde Oter Gaupe Hvalross Sobel Jerv Ravn Rev Elg",
    pl: "Kapitan Major Pułkownik Generał Admirał Marszałek Sierżant,Maskonur Bóbr Ryś Mors Soból Żubr Kruk Lis Świstak",
  }).map(([language, lists]) => [language, lists.split(",").map((list) => list.split(" "))]),
);

/** A name for someone who has given none, in the page's language. */
export function madeUpName(): string {
  const lists = WORDS[globalThis.document?.documentElement.lang] ?? WORDS.en ?? [];
  return lists.map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}

export function isMadeUp(name: string): boolean {
  const parts = name.split(" ");
  return (
    parts.length === 2 &&
    Object.values(WORDS).some((lists) => parts.every((part, i) => lists[i]?.includes(part)))
  );
}
