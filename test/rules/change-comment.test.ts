import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const over = (comment) => inFunction(`// ${comment}`, "send(job);");

testRule("change-comment", [
  addedTable("a.js", [
    ...[
      "NEW: retries",
      "Now uses the queue",
      "Header moved to the client",
      "Send it (same as before)",
      "send now always returns a value",
      "Send it (Now relies on the options)",
      "Retries are handled by the client now",
      "Simplified for the new bundler",
      "Updated call to the sender",
      "... existing code ...",
    ].map((comment) => ({ name: comment, before: over(comment), lines: [2] })),
    ...[
      "New jobs go last",
      "Added file - unstage it",
      "Removed when the lease ends",
      "Fixed width, for the printer",
      "The lock is now ours",
      "Updated by the scheduler",
      "The worker now holds the lock",
      'Now in "send" phase',
      "This is done inline for now",
      "Simplified scoring, without weights",
      "Send it now that the lock is free",
    ].map((comment) => ({ name: comment, before: over(comment) })),
    {
      name: "a doc comment's second line",
      before: "/**\n * Sends it\n * Now uses the queue\n */\nsend();\n",
      lines: [1],
    },
    { name: "a doc comment's summary", before: "/** Enhanced sender */\nsend();\n" },
    { name: "old code", was: over("NEW: retries"), before: `${over("NEW: retries")}run();\n` },
  ]),
  addedTable("a.py", [
    {
      name: "one note for a file",
      before: inDef("tries = 5  # Increased from 3", "send(job, tries)  # Fixed: pass the tries"),
      lines: [2],
      says: /^2 comments .* lines 2 and 3$/,
    },
    {
      name: "history in a long reason",
      before: inDef("# Now uses TLS,", "# since the proxy", "# needs it.", "send(job)"),
    },
  ]),
]);
