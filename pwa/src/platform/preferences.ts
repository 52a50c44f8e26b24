import { stored } from "./storage";

export type Theme = "system" | "light" | "dark";

export const sound = stored("sound", true);
export const vibration = stored("vibration", true);
export const theme = stored<Theme>("theme", "system");
