import { language } from "../../i18n/language";
import { sound } from "../../platform/preferences";
import { chime } from "../../platform/sound";

/** Chimes, and says the words aloud if this device has a voice for the language. */
export function announce(words: string): void {
  chime("turn");
  // A voice that is not local would send the players' names to another service.
  const voice = globalThis.speechSynthesis
    ?.getVoices()
    .find(({ lang, localService }) => localService && lang.startsWith(language.peek()));
  if (!voice || !sound.peek()) return;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = voice;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
