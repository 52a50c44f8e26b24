/// <reference types="vitest/config" />
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { type ManifestOptions, VitePWA } from "vite-plugin-pwa";
import { SCRIPT_TARGET, STYLE_TARGET } from "./compat/floor.js";
import { lowering } from "./compat/lowering.js";
import { commonLetters } from "./plugins/commonLetters.ts";
import { gamePreloads } from "./plugins/gamePreloads.ts";

const manifest: Partial<ManifestOptions> = {
  id: "/",
  name: "Kamchatka",
  short_name: "Kamchatka",
  description: "Conquer the world with friends or bots, in an evening or over a week.",
  categories: ["games"],
  display: "standalone",
  background_color: "#12545c",
  theme_color: "#f4ecdb",
  icons: [192, 512].flatMap((size) =>
    ["any", "maskable"].map((purpose) => ({
      src: `/icons/${purpose}-${size}.png`,
      sizes: `${size}x${size}`,
      type: "image/png",
      purpose,
    })),
  ),
};

// Plain http has six connections and no multiplexing, so a screen's many small files go as one.
const groups = [
  {
    name: "shell",
    test: /src\/(api|design|i18n|platform|shell|screens\/home|features\/offers|features\/clock(?=\/text\.ts))\/(?!QrCode|OneUseCode|GuardedButton|sound|wakeLock|list\/|text\/)/,
  },
  {
    name: "board",
    test: /src\/(board|model|platform|design(?=\/Guarded)|screens\/game(?=\/text\.ts|\/turn\/advice)|features\/(cards|chat|dice|handover|narration|playback)|features\/clock(?=\/Clock\.))\/(?!text\/|options|rules|Chat|chat\.css|picture\/)/,
    minShareCount: 2,
  },
  {
    name: "lobby",
    test: /src\/(design|features\/(clock|invitation|notifications))\/(?!text\/)/,
    minShareCount: 2,
  },
  ...["en", "nb", "pl"].map((language) => ({
    name: language,
    test: new RegExp(
      `/(shell|design|i18n|home|board|game|cards|chat|clock|dice|handover|narration)/text/${language}.json`,
    ),
  })),
];

// Chromium asks for a linked icon again at every change of address.
const inlineIcon: Plugin = {
  name: "inline-icon",
  transformIndexHtml(html) {
    const svg = readFileSync(new URL("public/icon.svg", import.meta.url), "utf8");
    return html.replace('"/icon.svg"', `"data:image/svg+xml,${encodeURIComponent(svg)}"`);
  },
};

export default defineConfig({
  css: { postcss: { plugins: lowering } },
  build: {
    target: SCRIPT_TARGET,
    cssTarget: STYLE_TARGET,
    outDir: "../gateway/kamchatka/gateway/static",
    emptyOutDir: true,
    rolldownOptions: { output: { codeSplitting: { groups } } },
    modulePreload: { polyfill: false },
    license: { fileName: "licenses.txt" },
  },
  // Tests otherwise get every style sheet empty, and one reads the armies' colours.
  test: { css: { include: /\?raw$/ } },
  server: {
    proxy: Object.fromEntries(["/v1", "/readyz"].map((path) => [path, "http://127.0.0.1:8080"])),
  },
  plugins: [
    inlineIcon,
    commonLetters,
    gamePreloads,
    VitePWA({
      strategies: "injectManifest",
      srcDir: "src/worker",
      filename: "sw.ts",
      injectRegister: false,
      // Or a proxy that asks for a password would refuse the manifest.
      useCredentials: true,
      includeManifestIcons: false,
      injectManifest: { globPatterns: ["**/*.{html,js,css,svg,woff2}"], rollupFormat: "iife" },
      manifest,
    }),
  ],
});
