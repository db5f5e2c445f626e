export { get } from "./get";
export { request } from "./request";
