const LOCAL_HOSTS = [
  /^[^.:]+$/,
  /\.(local|localhost|lan|home\.arpa|internal)$/,
  /^(127|10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$/,
  /^\[(::1\]|f[cde])/,
];

/** Whether only devices on the same network can open the address. */
export function isLocalAddress(url: string): boolean {
  const host = new URL(url).hostname;
  return LOCAL_HOSTS.some((local) => local.test(host));
}
