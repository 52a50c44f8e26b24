/**
 * While a cache of this name exists, the worker shows no push. It is a cache because a worker
 * cannot read `localStorage`.
 */
export const MUTED = "kamchatka.1.muted";
