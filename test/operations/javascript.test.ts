// Loading the gate takes longer than the rows, so they share a process.
import "./javascript/extract.ts";
import "./javascript/inline.ts";
import "./javascript/merge.ts";
import "./javascript/rename.ts";
