import type { Rule } from "../rule.ts";
import { bannerComment } from "./banner-comment.ts";
import { commentedOutCode } from "./commented-out-code.ts";
import { complexFunction } from "./complex-function.ts";
import { deepNesting } from "./deep-nesting.ts";
import { duplicateBlock } from "./duplicate-block.ts";
import { duplicateData } from "./duplicate-data.ts";
import { duplicateFunction } from "./duplicate-function.ts";
import { echoDocComment } from "./echo-doc-comment.ts";
import { largeClass } from "./large-class.ts";
import { longFunction } from "./long-function.ts";
import { manyParameters } from "./many-parameters.ts";
import { narrationComment } from "./narration-comment.ts";
import { silentFailure } from "./silent-failure.ts";
import { stub } from "./stub.ts";

export const commonRules: Rule[] = [
  bannerComment,
  commentedOutCode,
  complexFunction,
  deepNesting,
  duplicateBlock,
  duplicateData,
  duplicateFunction,
  echoDocComment,
  largeClass,
  longFunction,
  manyParameters,
  narrationComment,
  silentFailure,
  stub,
];
