// Apart from the schemas, so that the review page can know these without loading zod.
export const MAX_COMMENT_LENGTH = 65_536;
