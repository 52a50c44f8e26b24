import type { ComponentProps } from "preact";
import { Icon } from "./Icon";
import type { IconName } from "./icons";

type Props = Omit<ComponentProps<"button">, "class" | "icon"> & {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: IconName;
  class?: string;
  /** Makes it a link. */
  href?: string;
  download?: string | boolean;
  /** Its work is under way: it keeps the focus, and takes no second tap. */
  busy?: boolean;
  wide?: boolean;
};

export function Button({ kind = "plain", icon, href, download, busy, wide, ...props }: Props) {
  const classes = ["button", `button-${kind}`, wide && "button-wide", props.class];
  const shared = { class: classes.filter(Boolean).join(" "), "aria-label": props["aria-label"] };
  const content = (
    <>
      {icon && <Icon name={icon} />}
      {props.children}
    </>
  );
  return href ? (
    <a {...shared} href={href} download={download} title={props.title}>
      {content}
    </a>
  ) : (
    <button
      type="button"
      {...props}
      {...shared}
      aria-busy={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : props.onClick}
    >
      {content}
    </button>
  );
}

export function IconButton({ label, ...props }: Props & { icon: IconName; label: string }) {
  const classes = `button-icon ${props.class ?? ""}`;
  return <Button kind="quiet" {...props} class={classes} aria-label={label} title={label} />;
}
