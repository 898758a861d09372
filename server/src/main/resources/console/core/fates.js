// The four ends that a message can meet.

export const FATES = {
  stored: "Stored",
  duplicate: "Duplicate",
  filtered: "Filtered",
  deadLettered: "Dead letter",
};

export const settled = (counts) => Object.keys(FATES).reduce((sum, fate) => sum + counts[fate], 0);

/** Where messages are counted that name no valid source. */
export const NO_SOURCE = "*";
