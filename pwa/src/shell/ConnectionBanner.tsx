import { connection } from "../api/connection";
import { t } from "./text";

export function ConnectionBanner() {
  const state = connection.value;
  return (
    <div class="connection" role="status">
      {state !== "online" && <p class={`connection-${state}`}>{t(`connection.${state}`)}</p>}
    </div>
  );
}
