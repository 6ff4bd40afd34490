const SHAPES = {
  chevron: "M6 3.5 10.5 8 6 12.5",
  check: "M3 8.5 6.5 12 13 4.5",
  cross: "m4 4 8 8m0-8-8 8",
  dash: "M4 8h8",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  comment:
    "M3.5 2.5h9a1.5 1.5 0 0 1 1.5 1.5v5.5a1.5 1.5 0 0 1-1.5 1.5H8l-3 2.75V11H3.5A1.5 1.5 0 0 1 2 9.5V4a1.5 1.5 0 0 1 1.5-1.5Z",
  moon: "M13.5 9.5a5.75 5.75 0 1 1-7-7 4.75 4.75 0 0 0 7 7Z",
  sun: "M10.75 8a2.75 2.75 0 1 1-5.5 0 2.75 2.75 0 0 1 5.5 0ZM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  keys: "M2.5 4h11a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1ZM5.5 9.5h5M4.5 6.75h.01M6.8 6.75h.01M9.2 6.75h.01M11.5 6.75h.01",
  history: "M2.5 8a5.5 5.5 0 1 0 1.7-4L2.5 5.5m0-3v3h3M8 5v3.25l2 1.25",
  download: "M8 2.5v8M4.5 7.25 8 10.5l3.5-3.25M3 13.5h10",
  shield: "M8 1.75 13 3.5v4c0 3.2-2 5.4-5 6.75C5 12.9 3 10.7 3 7.5v-4ZM5.9 7.9l1.5 1.5 2.8-3",
};

export type IconName = keyof typeof SHAPES;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={SHAPES[name]} />
  </svg>
);

export const IconButton = (props: { name: IconName; label: string; onClick(): void; class?: string }) => (
  <button
    type="button"
    class={`plain ${props.class ?? ""}`}
    title={props.label}
    aria-label={props.label}
    onClick={props.onClick}
  >
    <Icon name={props.name} />
  </button>
);
