const MODELS_OF = {
  anthropic: /^(claude|sonnet|opus|haiku|fable)/i,
  openai: /^(gpt-|chatgpt|codex|o\d)/i,
  google: /^gemini/i,
};

export type Maker = keyof typeof MODELS_OF;

/** An unknown name passes, because new models come out faster than releases do. */
export const isOfAnotherMaker = (name: string, maker: Maker): boolean =>
  Object.entries(MODELS_OF).some(([other, models]) => other !== maker && models.test(name));
