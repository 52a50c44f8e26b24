import { confirm } from "../../design/confirm";
import { textsLoaded } from "../../i18n/catalog";
import { t } from "./text";

export async function warn(): Promise<boolean> {
  await textsLoaded();
  return confirm({ title: t("title"), text: t("text"), action: t("action"), danger: true });
}
