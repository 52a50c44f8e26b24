/** Days of the calendar, such as "2027-01-31". An empty one sets no limit. */
export interface Season {
  since: string;
  until: string;
}

function midnight(day: string, daysLater: number): string {
  const [, year, month, date] = day.match(/^(\d{4})-(\d\d)-(\d\d)$/) ?? [];
  if (!date) return "";
  return new Date(Number(year), Number(month) - 1, Number(date) + daysLater).toISOString();
}

/** As the API takes it. The days are this device's own, and the last is included. */
export function instantsOf({ since, until }: Season): Season {
  return { since: midnight(since, 0), until: midnight(until, 1) };
}

export function isBackwards({ since, until }: Season): boolean {
  return !!since && !!until && until < since;
}

export function fileNameOf({ since, until }: Season): string {
  const parts = ["kamchatka-standings", since && `from-${since}`, until && `to-${until}`];
  return `${parts.filter(Boolean).join("-")}.csv`;
}
