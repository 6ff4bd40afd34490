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
      "*** CHANGED: Use the queue ***",
      "--- Sending (Unchanged) ---",
      "Send it (remains largely the same)",
      "Re-introduce the retry",
      "Add at the top of the file",
    ].map((comment) => ({ name: comment, before: over(comment), lines: [2] })),
    ...[
      "New jobs go last",
      "Send it ONCE",
      "Still send the job",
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
    ...[
      ["Send it ONCE", [2]],
      ["Still send the job", [2]],
      ["Still sending the job"],
      ["Keep polling until the job ends"],
      ["Only drafts for now"],
      ["Send it ONCE, because the server counts"],
      ["Still send it when the queue is full"],
    ].map(([comment, lines]) => ({
      name: `in place of other code: ${comment}`,
      was: inFunction("send(job.draft);"),
      before: over(comment),
      lines,
    })),
    {
      name: "a banner over other comments",
      before: inFunction(
        "// --- Sending (Unchanged) ---",
        "// The queue may be",
        "// full by then",
        "send(job);",
      ),
      lines: [2],
    },
    {
      name: "a sentence under an old comment",
      was: over("The queue may be full"),
      before: inFunction("// The queue may be full", "// Now uses the pool", "send(job);"),
      lines: [3],
    },
    {
      name: "a line in an old doc comment",
      was: "/**\n * Sends it\n */\nsend();\n",
      before: "/**\n * Sends it\n * (Moved from queue.js)\n */\nsend();\n",
      lines: [3],
    },
    {
      name: "a switched-off entry",
      before: inFunction("send({", "  job,", "  // model: model, // No longer needed", "});"),
    },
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
