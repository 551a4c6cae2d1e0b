// What the scripts of src/render/page offer to the controls.
interface PagePicture { url?: string }
interface PageData { pictures: PagePicture[]; report: {ok: boolean; balanced: boolean} }
type PageChild = Node | string | null;

declare function showMap(data: PageData, requestPicture: (index: number) => Promise<PagePicture | null>): void;
declare function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, attributes?: Record<string, string | number | (() => void)>, ...children: (PageChild | PageChild[])[]
): HTMLElementTagNameMap[Tag];
