// One call for each tap on a button. A browser's own click will not do: there is none while a
// second finger is down, or if the focus moves while the space bar is held.

const SLIP_PX = 10; // a finger that has moved less has not left its button
const ECHO_MS = 1000;

const isPressKey = ({ key, altKey, ctrlKey, metaKey }) =>
  (key === "Enter" || key === " ") && !altKey && !ctrlKey && !metaKey;

function endsOn({ button, x, y }, { clientX, clientY }) {
  const slip = Math.hypot(clientX - x, clientY - y);
  return slip < SLIP_PX || button.contains(document.elementFromPoint(clientX, clientY));
}

/** Call `handle(button)` for each tap, click or key press on a `selector` inside `area`. */
export function onTap(area, selector, handle) {
  const fingers = new Map(); // from each pointer that is down to where it went down
  let liftedAt = -Infinity; // the click that may follow is the same tap
  const listen = (type, listener) =>
    area.addEventListener(type, (event) => listener(event, event.target.closest(selector)));

  listen("pointerdown", (event, button) => {
    fingers.delete(event.pointerId);
    if (button && event.button === 0) {
      fingers.set(event.pointerId, { button, x: event.clientX, y: event.clientY });
    }
  });
  for (const type of ["pointercancel", "pointerleave"])
    listen(type, (event) => fingers.delete(event.pointerId));
  listen("pointerup", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!fingers.delete(event.pointerId)) return;
    liftedAt = event.timeStamp;
    if (finger.button.isConnected && endsOn(finger, event)) handle(finger.button);
  });
  // Screen readers and voice control may click with no pointer at all.
  listen("click", (event, button) => {
    if (button && event.timeStamp - liftedAt > ECHO_MS) handle(button);
    liftedAt = -Infinity;
  });
  listen("keydown", (event, button) => {
    if (!button || !isPressKey(event)) return;
    event.preventDefault();
    if (!event.repeat) handle(button);
  });
  listen("keyup", (event, button) => button && isPressKey(event) && event.preventDefault());
}

/** A held Enter would click a button again and again. */
export function ignoreHeldEnter() {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat && event.target.closest("button, a")) {
      event.preventDefault();
    }
  });
}
