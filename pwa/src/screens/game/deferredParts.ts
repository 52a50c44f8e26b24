import "./panels/contents.css";

export { EndingActions } from "./dock/EndingActions";
export { Ending } from "./Ending";
export { GameChat } from "./panels/GameChat";
export { Goal } from "./panels/Goal";
export { Hand } from "./panels/Hand";
export { Log } from "./panels/Log";
export { Menu } from "./panels/Menu";
export { Seats } from "./panels/Seats";
export { Territories } from "./panels/Territories";
