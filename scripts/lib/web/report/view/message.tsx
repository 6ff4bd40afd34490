import { literally } from "../../common/text.tsx";

/** Backticks set code apart, and nothing else is markup. */
export const Message = ({ text }: { text: string }) =>
  text.includes("\n") ? (
    <pre>{text.split(/\r?\n/).map((line) => [literally(line), "\n"])}</pre>
  ) : (
    text
      .split(/`([^`]+)`/)
      .map((part, index) => (index % 2 ? <code>{literally(part)}</code> : literally(part)))
  );
