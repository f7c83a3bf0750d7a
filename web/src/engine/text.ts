// The module for listings. Nothing of it may be called until `loadText` has finished.

export * from "../../pkg/text";
export { default as loadText } from "../../pkg/text";
