import { computed } from "@preact/signals";
import { language } from "../../i18n/language";

const format = computed(
  () =>
    new Intl.DateTimeFormat(language.value === "en" ? "en-GB" : language.value, {
      day: "numeric",
      month: "short",
      year: "numeric",
    }),
);

export function dayOf(timestamp: string | undefined): string {
  return timestamp ? format.value.format(Date.parse(timestamp)) : "";
}
