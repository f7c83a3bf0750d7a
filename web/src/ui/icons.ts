import { svg } from "./dom";

/** Strokes on a grid of 24. */
const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  warp: "M3 6v12l8-6zM13 6v12l8-6z",
  restart: "M4.5 12a7.5 7.5 0 1 0 2.5-5.6L4 9M4 4v5h5",
  turn: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L20 9M20 4v5h-5",
  reset: "M12 3v9M7 6.5a7.5 7.5 0 1 0 10 0",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  joystick: "M4 20v-4h16v4zM12 16V9M12 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M6.5 16v-2h2",
  keyboard: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8",
  state: "M6 3h12v18l-6-4.5L6 21z",
  disk: "M4 4h16v16H4zM12 9a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M12 16.5v1",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  open: "M3 6h6l2 2h10v11H3z",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  download: "M12 3v12M8 11l4 4 4-4M5 20h14",
  help: "M12 1.5a10.5 10.5 0 1 0 .01 0M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 17.5h.01",
  close: "M6 6l12 12M18 6L6 18",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  plus: "M12 5v14M5 12h14",
  zoomIn: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M14.5 14.5L20 20M7.5 10h5M10 7.5v5",
  zoomOut: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M14.5 14.5L20 20M7.5 10h5",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  region: "M7 2v15h15M2 7h15v15",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGSVGElement {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
