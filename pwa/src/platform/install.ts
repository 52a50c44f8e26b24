import { signal } from "@preact/signals";

type InstallPrompt = Event & { prompt(): Promise<unknown> };

/** Set while the browser offers to install the app. It offers once, early, on whatever screen. */
export const installPrompt = signal<InstallPrompt | undefined>(undefined);

export function catchInstallPrompt(): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt.value = event as InstallPrompt;
  });
}

export async function install(): Promise<void> {
  await installPrompt.value?.prompt();
  installPrompt.value = undefined;
}

export function isInstalled(): boolean {
  return matchMedia("(display-mode: standalone)").matches;
}

/** iPadOS calls itself a Mac, but no Mac has a touch screen. */
export function isIos(): boolean {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
}
