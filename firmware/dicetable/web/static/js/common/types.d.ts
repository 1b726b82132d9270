// The types that the pages share among themselves.

import type { PageState } from "../wire.js";

/** What can go inside an element. Nothing is drawn for null, undefined or false. */
export type Child = Node | string | number | boolean | null | undefined | Child[];

type Handlers = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};

export type Attributes = Handlers & { [name: string]: unknown };

type TagOf<Selector> = Selector extends `${infer Tag}.${string}` ? Tag : Selector;

/** The element that a selector such as "button.primary" makes. */
export type ElementOf<Selector> =
  TagOf<Selector> extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[TagOf<Selector>]
    : HTMLElement;

/** A piece of a page, which is shown each new state of the table. */
export interface View<Drawn = Child> {
  element: Drawn;
  show(state: PageState): void;
}
