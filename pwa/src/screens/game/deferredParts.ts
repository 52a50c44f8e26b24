export { EndingActions } from "./dock/EndingActions";
export { Ending } from "./Ending";
export { Menu } from "./panels/Menu";
