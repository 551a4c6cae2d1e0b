// What the scripts of src/render/page offer to the controls.
interface PagePicture { url?: string }
interface PageData { title: string; kind: string; pictures: PagePicture[]; report: {ok: boolean; balanced: boolean} }
type PageChild = Node | string | null;

/** How the viewer gets what the data leaves out. */
interface PageSource {
  /** Null if it cannot be drawn. */
  picture(index: number): Promise<PagePicture | null>;
  /** Asks for another window of an endless map, as "X,Y,WxH". It resolves when that is shown, or has failed. */
  explore?(window: string): Promise<void>;
}

declare function showMap(data: PageData, source: PageSource): void;
/** Shows another window of the same endless map, and keeps the view. */
declare function showWindow(data: PageData, source: PageSource): void;
declare function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, attributes?: Record<string, string | number | (() => void)>, ...children: (PageChild | PageChild[])[]
): HTMLElementTagNameMap[Tag];
declare function copyOnClick(button: HTMLElement, text: () => string): HTMLElement;
declare function sentence(text: string): string;
declare function plainMessage(message: string): string;
