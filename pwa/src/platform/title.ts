import { useEffect } from "preact/hooks";

export function useTitle(text: string): void {
  useEffect(() => {
    document.title = text ? `${text} · Kamchatka` : "Kamchatka";
  }, [text]);
}
