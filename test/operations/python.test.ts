// Loading the gate takes longer than the rows, so they share a process.
import "./python/extract.ts";
import "./python/inline.ts";
import "./python/merge.ts";
import "./python/rename.ts";
