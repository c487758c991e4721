/** Which of an actor's items and effects count now, and where an effect came from. */

/**
 * Those that are equipped and attuned, if they need to be.
 * @param {Actor5e} actor
 */
export function itemsInUse(actor) {
  return /** @type {Item5e[]} */ (actor.items.contents).filter(
    (item) => !item.areEffectsSuppressed,
  );
}

/**
 * Foundry 13 leaves an effect on when its time is up. One with no start has no end either.
 * @param {ActiveEffect} effect
 */
export function isInForce(effect) {
  if (!effect.active) return false;
  // An item's own effect, such as Rage, is switched on by hand, which does not restart its time.
  if (effect.parent instanceof Item) return true;
  const duration = /** @type {EffectDuration} */ (effect.updateDuration());
  if (game.release.generation >= 14) return !duration.expired;
  const start = duration.type === "seconds" ? duration.startTime : duration.startRound;
  return typeof start !== "number" || (duration.remaining ?? 1) > 0;
}

/**
 * The item that an effect is part of, or was applied from.
 * @param {ActiveEffect} effect
 * @returns {Item5e | undefined}
 */
export function sourceOf(effect) {
  if (effect.parent instanceof Item) return /** @type {Item5e} */ (effect.parent);
  const origin = originOf(effect);
  // A spell that needs concentration gives the caster's effect as the origin.
  const source =
    origin instanceof ActiveEffect && !(origin.parent instanceof Item) ? originOf(origin) : origin;
  const item = [source, Object(source).item, Object(source).parent].find(
    (one) => one instanceof Item,
  );
  return /** @type {Item5e | undefined} */ (item);
}

/**
 * @param {ActiveEffect} effect
 * @returns {unknown} An item, an activity or an effect.
 */
function originOf(effect) {
  // The first two are dnd5e 6's.
  const uuid = ["system.origin.activity", "system.origin.item", "origin"]
    .map((path) => foundry.utils.getProperty(effect, path))
    .find(Boolean);
  try {
    return uuid
      ? fromUuidSync(String(uuid), { relative: effect.parent ?? effect, strict: false })
      : null;
  } catch {
    // Foundry throws on a kind of document that it no longer has, such as an old `OwnedItem`.
    return null;
  }
}
