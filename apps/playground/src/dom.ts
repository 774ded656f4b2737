// Strings become text nodes here and nowhere else, so that a name from content is never taken for markup.

export function element<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    properties: Partial<Omit<HTMLElementTagNameMap[K], 'innerHTML' | 'outerHTML'>>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export function find<K extends keyof HTMLElementTagNameMap>(tag: K, id: string): HTMLElementTagNameMap[K] {
    const found = document.querySelector<HTMLElementTagNameMap[K]>(`${tag}#${id}`);
    if (!found) {
        throw new Error(`the page has no ${tag} '${id}'`);
    }
    return found;
}

/** For what is set in every frame: leaves a selection alone, and causes no layout, while the text is the same. */
export function setText(node: Node, text: string): void {
    if (node.textContent !== text) {
        node.textContent = text;
    }
}

export function onClick(id: string, action: () => void): void {
    find('button', id).addEventListener('click', action);
}

/** With no text, takes the notice away. */
export function notify(text = ''): void {
    setText(find('span', 'notice-text'), text);
    find('p', 'notice').hidden = !text;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
