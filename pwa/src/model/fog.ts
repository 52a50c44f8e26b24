/** What a number is when the fog hides it. A hidden territory has no name instead. */
export const HIDDEN = -1;

/** Whether any territory is out of sight, so that a rival may hold more than is seen. */
export function isFoggy({ owners }: { owners: readonly number[] }): boolean {
  return owners.includes(HIDDEN);
}

export function seesNothing({ owners }: { owners: readonly number[] }): boolean {
  return owners.length > 0 && owners.every((owner) => owner === HIDDEN);
}
