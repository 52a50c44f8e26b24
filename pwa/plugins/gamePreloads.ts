import type { Plugin } from "vite";

/**
 * Writes the <link> elements that the gateway adds to a game's address. With them the game's code
 * is fetched beside the shell's, and not after it.
 */
export const gamePreloads: Plugin = {
  name: "game-preloads",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const filesOf = (name: string): string[] => {
        const chunk = chunks.find(({ fileName }) => fileName === name);
        if (!chunk) return [];
        return [
          name,
          ...(chunk.viteMetadata?.importedCss ?? []),
          ...chunk.imports.flatMap(filesOf),
        ];
      };
      const game = chunks.find(({ name }) => name === "GameScreen");
      if (!game) return this.error("The build has no chunk named GameScreen.");
      const linked = chunks
        .filter(({ isEntry }) => isEntry)
        .flatMap((each) => filesOf(each.fileName));
      const font = Object.keys(bundle).filter((name) => name.includes("fraunces-common"));
      const links = [...new Set([...filesOf(game.fileName), ...font])]
        .filter((name) => !linked.includes(name))
        .map((name) => {
          const kind = name.endsWith(".css") ? "style" : "font";
          const role = name.endsWith(".js") ? 'rel="modulepreload"' : `rel="preload" as="${kind}"`;
          return `<link ${role} crossorigin href="/${name}">`;
        });
      this.emitFile({ type: "asset", fileName: "game-preloads.txt", source: links.join("") });
    },
  },
};
