export * from "../../pkg/machine";
export { default as load } from "../../pkg/machine";
export type * from "./types";
