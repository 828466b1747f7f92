/** A cause that the operator can mend: it is printed as one sentence, without a stack trace. */
export class StartupError extends Error {}
