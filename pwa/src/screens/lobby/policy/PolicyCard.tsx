import { type Signal, useSignal } from "@preact/signals";
import { Button } from "../../../design/Button";
import { Switch } from "../../../design/forms/Switch";
import { Icon } from "../../../design/Icon";
import { FindSheet } from "../../../features/finding/FindSheet";
import { t as finding } from "../../../features/finding/text";
import { amongStrangers } from "../../../model/strangers";
import { t } from "../text";
import { type Policy, policyNames } from "./policy";

/** Folded, since an evening among friends needs none of it. */
export function PolicyCard({ policy }: { policy: Signal<Policy> }) {
  const searching = useSignal(false);
  const toggle = (field: keyof Policy, label: string, hint: string) => (
    <Switch
      {...{ label, hint }}
      checked={policy.value[field]}
      onChange={(on) => (policy.value = { ...policy.value, [field]: on })}
    />
  );
  return (
    <>
      <details class="card fold">
        <summary>
          <span class="grow">
            <h2>{t("policy")}</h2>
            <span class="hint">{policyNames(policy.value).join(" · ") || t("policy.private")}</span>
          </span>
          <Icon name="chevron" />
        </summary>
        <div class="stack">
          {toggle("listed", t("policy.listed"), t("policy.listed.hint"))}
          {toggle("rated", finding("rated"), finding("rated.hint"))}
          {toggle("organised", t("policy.organised"), t("policy.organised.hint"))}
          {amongStrangers(policy.value) && <p class="hint">{t("policy.strangers")}</p>}
          <Button icon="target" onClick={() => (searching.value = true)}>
            {finding("find")}
          </Button>
        </div>
      </details>
      {searching.value && <FindSheet onClose={() => (searching.value = false)} />}
    </>
  );
}
