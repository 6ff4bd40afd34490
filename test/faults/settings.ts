const { FAULTS_FORM, FAULTS_SEED = "1" } = process.env;

export const IS_LONG = FAULTS_FORM === "long";
export const SEED = Number(FAULTS_SEED);
