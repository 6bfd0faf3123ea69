// One call for each tap on a button. A browser's own click will not do: there is none while a
// second finger is down, or if the focus moves while the space bar is held.

const SLIP_PX = 10; // a finger that has moved less has not left its button
const DOUBLE_TAP = { ms: 500, px: 30 };

const isPressKey = ({ key, altKey, ctrlKey, metaKey }) =>
  (key === "Enter" || key === " ") && !altKey && !ctrlKey && !metaKey;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

const isUnder = (element, { clientX, clientY }) =>
  element.contains(document.elementFromPoint(clientX, clientY));

/** Call `handle(button)` for each tap, click or key press on a `selector` inside `area`. */
export function onTap(area, selector, handle) {
  const fingers = new Map(); // from each pointer that is down to its button and its event
  let [hasPointer, isLifting] = [false, false];
  const listen = (type, listener) =>
    area.addEventListener(type, (event) => listener(event, event.target.closest(selector)));

  listen("pointerdown", (event, button) => {
    fingers.delete(event.pointerId);
    if (button && event.button === 0) fingers.set(event.pointerId, { button, down: event });
  });
  for (const type of ["pointercancel", "pointerleave"])
    listen(type, (event) => fingers.delete(event.pointerId));
  listen("pointerup", (event) => {
    const { button, down } = fingers.get(event.pointerId) ?? {};
    if (!fingers.delete(event.pointerId)) return;
    [hasPointer, isLifting] = [true, true];
    setTimeout(() => (isLifting = false));
    const endsOnIt = distance(down, event) < SLIP_PX || isUnder(button, event);
    if (button.isConnected && endsOnIt) handle(button);
  });
  // Screen readers and voice control may click with no pointer, or with a mock one in the same
  // instant. A real pointer's click has a `detail`, and on a busy page it comes at any later time.
  listen("click", (event, button) => {
    const isHandled = isLifting || (hasPointer && event.detail > 0);
    if (button && !isHandled) handle(button);
  });
  listen("keydown", (event, button) => {
    if (!button || !isPressKey(event)) return;
    event.preventDefault();
    if (!event.repeat) handle(button);
  });
  listen("keyup", (event, button) => button && isPressKey(event) && event.preventDefault());
}

/**
 * If the first tap of a double tap takes its own button away, as a link to another screen does, the
 * second was not meant for whatever has come in its place.
 */
export function ignoreStrayTaps() {
  let first = null; // the control and the pointerdown of the tap that may begin a double tap
  let isSecond = false;
  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true });

  listen("pointermove", (event) => {
    if (first && distance(first.down, event) > DOUBLE_TAP.px) first = null;
  });
  listen("pointerdown", (event) => {
    const control = event.target.closest("button, a");
    isSecond =
      first !== null &&
      event.timeStamp - first.down.timeStamp < DOUBLE_TAP.ms &&
      distance(first.down, event) <= DOUBLE_TAP.px;
    if (!isSecond || isUnder(first.control, first.down))
      first = control && { control, down: event };
  });
  for (const type of ["pointerdown", "mousedown", "click"]) {
    listen(type, (event) => {
      const isFromKey = type === "click" && event.detail === 0;
      if (!isSecond || !first || isFromKey || isUnder(first.control, first.down)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
}

/** A held Enter would click a button again and again. */
export function ignoreHeldEnter() {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat && event.target.closest("button, a")) {
      event.preventDefault();
    }
  });
}
