// Buttons that show one of the scene's actions, and do whatever it is when they are pressed.

import { $, button, closest, element, indexOf, resize, setAttributes, setClasses, setText } from "./dom.js";
import { unmarked } from "./verbatim.js";

const LONG_LABEL = 20;

/** @param {HTMLElement} target @param {Editor} page @returns {(scene: Editing) => void} */
export function bindMainButton(target, page) {
  target.replaceChildren(element("span"), element("small"));
  target.addEventListener("click", (event) => {
    event.preventDefault();
    page.press(event.timeStamp);
  });
  return ({ main, resting }) => {
    setText($("span", target), main.label);
    setText($("small", target), main.note ?? "");
    setAttributes(target, { "aria-disabled": !main.intent });
    setClasses(target, { resting, primary: !main.quiet, long: unmarked(main.label).length > LONG_LABEL || main.note });
  };
}

/** @template S @param {HTMLElement} list @param {{scene: () => S, act: Page["act"]}} page
 * @param {(scene: S) => Action[]} actionsIn @returns {(scene: S) => void} */
export function bindButtons(list, page, actionsIn) {
  /** The actions last drawn. The scene may change between a drawing and a click. @type {Action[]} */
  let shown = [];
  list.addEventListener("click", (event) => {
    const pressed = closest(event, "button");
    const label = pressed && shown[indexOf(pressed)]?.label;
    const intent = actionsIn(page.scene()).find((action) => action.label === label)?.intent;
    if (intent) page.act(intent);
  });
  return (scene) => {
    shown = actionsIn(scene);
    resize(list, shown.length, () => button("button")).forEach((each, index) => {
      setText(each, shown[index].label);
      setAttributes(each, { "aria-pressed": shown[index].pressed, "data-does": shown[index].intent?.do });
    });
  };
}
