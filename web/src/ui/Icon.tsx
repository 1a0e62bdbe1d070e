// Line icons, drawn on a 24 by 24 grid. They take the colour and size of the text around them.

const PATHS = {
  choose: "M4 6.5l1.8 1.8L9 5M4 16.5l1.8 1.8L9 15M13 7h7M13 17h7",
  read: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5zM12 6.5v13",
  play: "M10.5 4.5l8.5 1.5a1.5 1.5 0 011.2 1.7l-2 11.5a1.5 1.5 0 01-1.7 1.2L8 19a1.5 1.5 0 01-1.2-1.7l2-11.5a1.5 1.5 0 011.7-1.3zM5.5 7.5L3.7 8a1.3 1.3 0 00-.9 1.6l1.4 5",
  score: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
  write: "M4 20l1-4.5L16 4.5a2.1 2.1 0 013.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  close: "M6 6l12 12M18 6L6 18",
  back: "M14.5 5.5L8 12l6.5 6.5",
  forward: "M9.5 5.5L16 12l-6.5 6.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-3",
  share: "M12 15V3.5M8 7l4-3.5L16 7M7 11H5v9.5h14V11h-2",
  list: "M4 6.5h16M4 12h16M4 17.5h10",
  copy: "M9 9h11v11H9zM15 6V4H4v11h2",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  open: "M3.5 18.5v-13H9l2 2.5h9.5v10.5z",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
  delete: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  keep: "M6.5 4h11v16.5L12 16.5l-5.5 4z",
  hint: "M9.5 18h5M10.5 21h3M12 3a6 6 0 00-3.5 10.9c.6.5 1 1.2 1 1.6h5c0-.4.4-1.1 1-1.6A6 6 0 0012 3z",
  warning: "M12 4L2.5 20h19zM12 10v4.5M12 17.3v.2",
  history: "M9 6.5h11M9 12h11M9 17.5h11M4.5 6.5v.1M4.5 12v.1M4.5 17.5v.1",
  more: "M5 12v.1M12 12v.1M19 12v.1",
} as const;

export type IconName = keyof typeof PATHS;

const POINTS_ALONG_THE_TEXT: readonly IconName[] = ["back", "forward", "undo", "choose"];

export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      class={POINTS_ALONG_THE_TEXT.includes(name) ? "icon mirrored" : "icon"}
      viewBox="0 0 24 24"
      aria-hidden="true"
    >
      <path d={PATHS[name]} stroke-width={name === "more" ? 3 : undefined} />
    </svg>
  );
}
