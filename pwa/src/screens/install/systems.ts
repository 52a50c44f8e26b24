import { isIos } from "../../platform/install";

/** How each system is made to trust a root certificate. */
export const STEPS = {
  ios: ["ios.allow", "ios.install", "ios.trust"],
  android: ["android.find", "android.choose"],
  computer: ["computer.chrome", "computer.mac", "computer.firefox"],
} as const;

export type System = keyof typeof STEPS;

export function thisSystem(): System {
  if (isIos()) return "ios";
  return /Android/.test(navigator.userAgent) ? "android" : "computer";
}
