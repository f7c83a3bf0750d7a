export const IS_TOUCHED = matchMedia("(pointer: coarse)").matches;
