declare module "css-has-pseudo/browser" {
  /** Keeps an attribute on each element that a `:has()` of the style sheets would match. */
  export default function watch(document: Document): void;
}
