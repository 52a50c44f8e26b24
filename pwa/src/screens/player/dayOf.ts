import { computed } from "@preact/signals";
import { locale } from "../../i18n/format";

const format = computed(
  () =>
    new Intl.DateTimeFormat(locale.value, {
      day: "numeric",
      month: "short",
      year: "numeric",
    }),
);

export function dayOf(timestamp: string | undefined): string {
  return timestamp ? format.value.format(Date.parse(timestamp)) : "";
}
