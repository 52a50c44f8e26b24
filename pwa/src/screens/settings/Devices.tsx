import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { membersOnly } from "../../api/admission";
import { call } from "../../api/call";
import { become } from "../../api/credentials";
import { player } from "../../api/identity";
import type { Device } from "../../api/types";
import { Button, IconButton } from "../../design/Button";
import { confirm } from "../../design/confirm";
import { Icon } from "../../design/Icon";
import { attempt } from "../../design/toast";
import { RecoveryKey } from "../../features/recovery/RecoveryKey";
import { ago } from "../../i18n/format";
import { pushOn } from "../../platform/notifications";
import { fragment, navigate } from "../../platform/router";
import { deviceNames } from "./deviceNames";
import { SignInSheet } from "./SignInSheet";
import { Transfer } from "./Transfer";
import { t } from "./text";

export function Devices() {
  const devices = useSignal<Device[]>([]);
  const load = async () => {
    devices.value = player.value ? (await call("ListDevices", {})).devices : [];
  };
  // Offline, the banner has said why the list is missing.
  const reload = () => void load().catch(() => undefined);
  useEffect(reload, [player.value?.id, pushOn.value]);

  const nameOf = deviceNames(devices.value, t("device.unnamed"));
  const revoke = async (device: Device) => {
    const text = t(
      devices.value.filter(({ screen }) => !screen).length > 1 || device.screen
        ? "revoke.text"
        : "revoke.last",
    );
    const action = t("revoke.action");
    if (
      !(await confirm({ title: t("revoke", { name: nameOf(device) }), text, action, danger: true }))
    )
      return;
    await call("RevokeDevice", { device_id: device.id }, { retries: 0 });
    if (device.current) become(undefined);
    else await load();
  };

  return (
    <section class="card stack">
      <h2>{t("devices")}</h2>
      <p class="soft">{t("devices.text")}</p>
      {devices.value.length > 0 && (
        <ul class="stack">
          {devices.value.map((device) => (
            <li key={device.id} class="row">
              <Icon name={device.screen ? "tv" : "phone"} />
              <span class="grow settings-device">
                <strong>{nameOf(device)}</strong>
                <small class="soft">{describe(device)}</small>
              </span>
              <IconButton
                icon="trash"
                label={t("revoke", { name: nameOf(device) })}
                onClick={() => attempt(() => revoke(device))}
              />
            </li>
          ))}
        </ul>
      )}
      {player.value && <Transfer onDone={reload} />}
      {player.value && membersOnly.value && <Transfer screen onDone={reload} />}
      {player.value && <RecoveryKey />}
      <Button icon="arrow-right" onClick={() => navigate("#code=", { replace: true })}>
        {t("signIn")}
      </Button>
      {fragment("code") !== null && <SignInSheet />}
    </section>
  );
}

function describe({ current, create_time, push }: Device): string {
  const since = create_time && t("device.added", { when: ago(create_time) });
  return [current ? t("device.this") : since, push && t("push")].filter(Boolean).join(" · ");
}
