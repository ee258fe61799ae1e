// Keeps the second half of a double press from acting on whatever the first half put in its way.

/** Milliseconds. It counts from the last press that was let through, so somebody who keeps pressing is heard. */
export const DOUBLE_PRESS = 700;
/** Pixels. A finger does not land on the same point twice. */
const SAME_SPOT = 30;

export function ignoreDoublePresses() {
  /** @type {{time: number, x: number, y: number, control?: Element}} */
  let click = { time: -Infinity, x: 0, y: 0 };
  let key = { time: -Infinity, code: "" };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { detail, target, timeStamp: time, clientX: x, clientY: y } = event;
    // The keyboard's clicks have no place on the screen.
    if (detail === 0 || !(target instanceof Element)) return;
    const control = target.closest("button, a, label") ?? target;
    const isNear = time - click.time < DOUBLE_PRESS && Math.hypot(x - click.x, y - click.y) < SAME_SPOT;
    if ((isNear || detail === 2) && control !== click.control) {
      event.preventDefault();
      event.stopPropagation();
    } else click = { time, x, y, control };
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { code, repeat, target, timeStamp: time } = event;
    // A held key would press each button that takes the focus.
    if (repeat && target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key)) event.preventDefault();
    // A digit picks a card, and then a turtle or the next turn's card.
    if (/\d$/.test(code) && code === key.code && time - key.time < DOUBLE_PRESS) event.stopPropagation();
    else key = { time, code };
  };

  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
