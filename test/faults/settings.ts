const { FAULTS_FORM, FAULTS_SEED } = process.env;

export const IS_LONG = FAULTS_FORM === "long";
export const SEED = Number(FAULTS_SEED ?? (IS_LONG ? Math.floor(Date.now() / 1000) : 1));
