import { Button } from "../../design/Button";
import { usePages } from "../answers/usePages";
import { t } from "./text";

/** For an admin, whom nothing else tells of a report. */
export function ReportsLink() {
  const { value } = usePages("ListReports", {});
  if (!value?.some((page) => page.reports.length)) return null;
  return (
    <Button kind="quiet" icon="flag" href="/admin?show=reports">
      {t("waiting")}
    </Button>
  );
}
