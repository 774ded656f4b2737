// The ways out of the page: a link, and a file.
import { element, find, messageOf, onClick, setText } from './dom.js';
import { toFragment } from './link.js';

export interface Shareable {
    readonly name: string;
    readonly text: string;
    readonly hasPainted: boolean;
    worldAsText(): string;
}

async function showLink(scene: Shareable): Promise<void> {
    const [link, note, copy] = [find('input', 'link'), find('p', 'link-note'), find('button', 'copy')];
    try {
        const text = find('input', 'with-paint').checked ? scene.worldAsText() : scene.text;
        link.value = new URL(await toFragment(text), location.href).href;
        setText(note, 'The whole scene is in the link, and nothing is uploaded.');
    } catch (error) {
        link.value = '';
        setText(note, messageOf(error));
    }
    setText(copy, 'Copy');
    link.hidden = copy.hidden = !link.value;
    find('dialog', 'sharing').showModal();
    link.select();
}

async function copyLink(): Promise<void> {
    const link = find('input', 'link');
    try {
        await navigator.clipboard.writeText(link.value);
        setText(find('button', 'copy'), 'Copied');
    } catch {
        setText(
            find('p', 'link-note'),
            'This browser does not let the page copy. The link is selected for you to copy.',
        );
        link.select();
    }
}

function download({ name, text }: Shareable): void {
    const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
    element('a', { href, download: `${name.toLowerCase().match(/\w+/g)?.join('-') ?? 'scene'}.yaml` }).click();
    URL.revokeObjectURL(href);
}

export function offerSharing(scene: Shareable): void {
    const withPaint = find('input', 'with-paint');
    withPaint.addEventListener('change', () => void showLink(scene));
    onClick('share', () => {
        withPaint.checked = scene.hasPainted;
        find('label', 'with-paint-row').hidden = !scene.hasPainted;
        void showLink(scene);
    });
    onClick('copy', () => void copyLink());
    onClick('download', () => download(scene));
}
