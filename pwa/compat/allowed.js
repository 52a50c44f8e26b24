/** What the app may use although one of the oldest browsers lacks it, by the reason why. */
const REASONS = {
  "`platform/polyfills` supplies it": [
    "javascript.builtins.Array.at",
    "javascript.builtins.Array.findLast",
    "javascript.builtins.Array.findLastIndex",
    "javascript.builtins.Object.hasOwn",
    "api.AbortSignal.throwIfAborted",
    "api.HTMLDialogElement.showModal",
    "css.selectors.has",
  ],
  "the code looks for it first": [
    "api.Document.exitFullscreen",
    "api.Document.fullscreenElement",
    "api.Document.fullscreenEnabled",
    "api.Element.requestFullscreen",
    "api.Navigator.clearAppBadge",
    "api.Navigator.permissions",
    "api.Navigator.setAppBadge",
    "api.Navigator.share",
    "api.Navigator.userActivation",
    "api.Navigator.vibrate",
    "api.Navigator.wakeLock",
    "api.Permissions",
    "api.UserActivation",
    "api.WakeLock",
    "api.WakeLockSentinel",
    "javascript.builtins.Error.captureStackTrace",
    "javascript.builtins.Symbol.dispose",
    "javascript.builtins.Uint8Array.fromHex",
  ],
  "only a browser with Web Push gets that far": [
    "api.Notification",
    "api.NotificationEvent",
    "api.PushEvent",
    "api.PushManager",
    "api.PushMessageData",
    "api.PushSubscription",
    "api.ServiceWorkerRegistration.getNotifications",
    "api.ServiceWorkerRegistration.pushManager",
    "api.ServiceWorkerRegistration.showNotification",
  ],
  "it is a refinement, and nothing breaks without it": [
    "css.properties.accent-color",
    "css.properties.overscroll-behavior",
    "css.properties.scrollbar-width",
    "css.properties.text-wrap",
    "css.properties.user-select.all",
    "css.selectors.backdrop",
    "css.selectors.focus-visible",
    "css.selectors.marker",
    "html.global_attributes.autocapitalize",
  ],
};

const ALLOWED = Object.values(REASONS).flat();

/** What is listed covers its members and values too. */
export const isAllowed = (feature) => ALLOWED.some((one) => `${feature}.`.startsWith(`${one}.`));
